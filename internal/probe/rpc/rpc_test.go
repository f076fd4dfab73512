package rpc

import (
	"bytes"
	"math"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func FuzzReply(f *testing.F) {
	for _, seed := range [][]byte{BytesField(1, TrueField(1)), {0x0b, 0x0b, 0x0c}, {1, 0, 0, 0, 0}, {0, 0xff, 0xff, 0xff, 0xff}} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		// Framing the body as well lets the fuzzer past the length that it has to match.
		for _, body := range [][]byte{body, frame(body)} {
			if reply, err := decodeReply("0", "", body); err == nil {
				expectProtobufAgrees(t, reply, body[frameHeader:])
			}
		}
	})
}

// expectProtobufAgrees holds our reader to protobuf's own, which takes smaller field numbers.
func expectProtobufAgrees(t *testing.T, m Message, data []byte) {
	for _, f := range m {
		if f.id > math.MaxInt32 {
			return
		}
		id, wireType, length := protowire.ConsumeField(data)
		if length < 0 || uint64(id) != f.id || uint64(wireType) != f.wireType || !bytes.HasSuffix(data[:length], f.bytes) {
			t.Fatalf("we read %+v, and protobuf field %d of type %d and length %d", f, id, wireType, length)
		}
		data = data[length:]
	}
	if len(data) > 0 {
		t.Errorf("%d bytes are left", len(data))
	}
}
