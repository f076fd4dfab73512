package peer

import (
	"bytes"
	"testing"
	"testing/iotest"
)

const nonce = "0123456789abcdef01234567"

// Whatever answers on a port, only the listener with the nonce may pass for it.
func FuzzAnswers(f *testing.F) {
	for _, seed := range [][]byte{
		greeting(nonce), append(greeting(nonce), block(1448)...), greeting("another"), []byte("SSH-2.0-OpenSSH_9.2\r\n"), nil,
		Datagram{7, true}.encode(nonce, 100), Datagram{7, false}.encode("another", 0), block(0), block(1 << 20)[:9],
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, answer []byte) {
		want := bytes.HasPrefix(answer, greeting(nonce))
		whole := bytes.NewReader(answer)
		if isGreeted(whole, nonce) != want || isGreeted(iotest.DataErrReader(iotest.OneByteReader(bytes.NewReader(answer))), nonce) != want {
			t.Errorf("greeted should be %t", want)
		}
		if want && whole.Len() != len(answer)-len(greeting(nonce)) {
			t.Error("the greeting has taken a part of the block")
		}
		complete := len(answer) >= 2 && len(answer) >= 2+int(answer[0])<<8+int(answer[1])
		if err := readBlock(bytes.NewReader(answer)); (err == nil) != complete {
			t.Errorf("a block that is complete: %t, gives %v", complete, err)
		}
		if datagram, ok := decodeDatagram(answer, nonce); ok {
			again, ok := decodeDatagram(datagram.encode(nonce, 1400), nonce)
			if !ok || again != datagram || !bytes.Contains(answer, []byte(nonce)) {
				t.Errorf("%+v comes back as %+v", datagram, again)
			}
		}
	})
}
