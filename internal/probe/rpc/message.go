package rpc

import (
	"encoding/binary"
	"errors"
)

var errMalformed = errors.New("the answer is malformed")

// The wire types of protobuf 3.
const (
	wireVarint = 0
	wire64     = 1
	wireBytes  = 2
	wire32     = 5
)

// Message is the fields of a protobuf message. Nested ones are parsed when they are asked for.
// protobuf's own reader is not used because, to initialise, it reads the running binary at every start of the hook.
type Message []field

type field struct {
	id, wireType, number uint64
	bytes                []byte
}

// Parse splits a message into its fields.
func Parse(data []byte) (Message, error) {
	var m Message
	malformed := false
	varint := func() uint64 {
		value, length := binary.Uvarint(data)
		malformed, data = malformed || length <= 0, data[max(length, 0):]
		return value
	}
	for len(data) > 0 {
		tag := varint()
		f, length := field{id: tag >> 3, wireType: tag & 7}, uint64(0)
		switch f.wireType {
		case wireVarint:
			f.number = varint()
		case wireBytes:
			length = varint()
		case wire64:
			length = 8
		case wire32:
			length = 4
		default:
			malformed = true
		}
		if malformed || f.id == 0 || length > uint64(len(data)) {
			return nil, errMalformed
		}
		f.bytes, data = data[:length], data[length:]
		m = append(m, f)
	}
	return m, nil
}

// last returns the field that counts. One that has its zero value is not sent.
func (m Message) last(id, wireType uint64) (found field) {
	for _, f := range m {
		if f.id == id && f.wireType == wireType {
			found = f
		}
	}
	return found
}

// Text reads a string.
func (m Message) Text(id uint64) string { return string(m.last(id, wireBytes).bytes) }

// Texts reads a repeated string.
func (m Message) Texts(id uint64) []string {
	var all []string
	for _, f := range m {
		if f.id == id && f.wireType == wireBytes {
			all = append(all, string(f.bytes))
		}
	}
	return all
}

// Number also reads a boolean or an enumeration.
func (m Message) Number(id uint64) uint64 { return m.last(id, wireVarint).number }

// Messages follows a path of fields, each of which may repeat.
func (m Message) Messages(path ...uint64) ([]Message, error) {
	if len(path) == 0 {
		return []Message{m}, nil
	}
	var all []Message
	for _, f := range m {
		if f.id != path[0] || f.wireType != wireBytes {
			continue
		}
		child, err := Parse(f.bytes)
		if err != nil {
			return nil, err
		}
		found, err := child.Messages(path[1:]...)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// BytesField encodes a string or a nested message.
func BytesField(id uint64, value []byte) []byte {
	return append(binary.AppendUvarint(binary.AppendUvarint(nil, id<<3|wireBytes), uint64(len(value))), value...)
}

// TrueField encodes a boolean that is set.
func TrueField(id uint64) []byte { return append(binary.AppendUvarint(nil, id<<3|wireVarint), 1) }
