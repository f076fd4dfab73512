package rpc

import (
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
)

var errMalformed = errors.New("the answer is malformed")

// Message is the fields of a protobuf message. Nested ones are parsed when they are asked for.
type Message []field

type field struct {
	id       uint64
	wireType protowire.Type
	number   uint64
	bytes    []byte
}

// Parse splits a message into its fields.
func Parse(data []byte) (Message, error) {
	var m Message
	for len(data) > 0 {
		id, wireType, length := protowire.ConsumeField(data)
		if length < 0 {
			return nil, errMalformed
		}
		_, _, tag := protowire.ConsumeTag(data)
		f := field{id: uint64(id), wireType: wireType}
		if wireType == protowire.BytesType {
			f.bytes, _ = protowire.ConsumeBytes(data[tag:])
		} else {
			f.number, _ = protowire.ConsumeVarint(data[tag:])
		}
		m, data = append(m, f), data[length:]
	}
	return m, nil
}

// last returns the field that counts. One that has its zero value is not sent.
func (m Message) last(id uint64, wireType protowire.Type) (found field) {
	for _, f := range m {
		if f.id == id && f.wireType == wireType {
			found = f
		}
	}
	return found
}

// Text reads a string.
func (m Message) Text(id uint64) string { return string(m.last(id, protowire.BytesType).bytes) }

// Texts reads a repeated string.
func (m Message) Texts(id uint64) []string {
	var all []string
	for _, f := range m {
		if f.id == id && f.wireType == protowire.BytesType {
			all = append(all, string(f.bytes))
		}
	}
	return all
}

// Number also reads a boolean or an enumeration.
func (m Message) Number(id uint64) uint64 { return m.last(id, protowire.VarintType).number }

// Messages follows a path of fields, each of which may repeat.
func (m Message) Messages(path ...uint64) ([]Message, error) {
	if len(path) == 0 {
		return []Message{m}, nil
	}
	var all []Message
	for _, f := range m {
		if f.id != path[0] || f.wireType != protowire.BytesType {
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
	return protowire.AppendBytes(protowire.AppendTag(nil, protowire.Number(id), protowire.BytesType), value)
}

// TrueField encodes a boolean that is set.
func TrueField(id uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, protowire.Number(id), protowire.VarintType), 1)
}
