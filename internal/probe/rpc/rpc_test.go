package rpc

import (
	"testing"
)

func FuzzReply(f *testing.F) {
	for _, seed := range [][]byte{BytesField(1, TrueField(1)), {0x0b, 0x0b, 0x0c}, {1, 0, 0, 0, 0}, {0, 0xff, 0xff, 0xff, 0xff}} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		// Any bytes may come as a reply, and they survive as a field of one.
		if reply, err := decodeReply("0", "", body); err == nil {
			_, _ = reply.Messages(1, 1)
		}
		reply, err := decodeReply("0", "", frame(append(BytesField(2, body), TrueField(3)...)))
		if err != nil || reply.Text(2) != string(body) || reply.Number(3) != 1 {
			t.Errorf("read %+v, %v", reply, err)
		}
	})
}
