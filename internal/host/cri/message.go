package cri

import (
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
)

var errMalformed = errors.New("the answer is malformed")

// message is a protobuf message whose own fields are well-formed. Nested ones are parsed when they are asked for.
type message []byte

func parse(data []byte) (message, error) {
	for rest := data; len(rest) > 0; {
		_, _, length := protowire.ConsumeField(rest)
		if length < 0 {
			return nil, errMalformed
		}
		rest = rest[length:]
	}
	return data, nil
}

// values returns the encoded values of a field that have the wire type.
func (m message) values(field protowire.Number, wireType protowire.Type) [][]byte {
	var values [][]byte
	for len(m) > 0 {
		number, actual, length := protowire.ConsumeField(m)
		if _, _, tag := protowire.ConsumeTag(m); number == field && actual == wireType {
			values = append(values, m[tag:length])
		}
		m = m[length:]
	}
	return values
}

func (m message) text(field protowire.Number) (last string) {
	for _, value := range m.values(field, protowire.BytesType) {
		last, _ = protowire.ConsumeString(value)
	}
	return last
}

// number also reads a boolean or an enumeration. A zero is not sent.
func (m message) number(field protowire.Number) (last uint64) {
	for _, value := range m.values(field, protowire.VarintType) {
		last, _ = protowire.ConsumeVarint(value)
	}
	return last
}

// messages follows a path of fields, each of which may repeat.
func (m message) messages(path ...protowire.Number) ([]message, error) {
	if len(path) == 0 {
		return []message{m}, nil
	}
	var all []message
	for _, value := range m.values(path[0], protowire.BytesType) {
		data, _ := protowire.ConsumeBytes(value)
		child, err := parse(data)
		if err != nil {
			return nil, err
		}
		found, err := child.messages(path[1:]...)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func bytesField(field protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, field, protowire.BytesType), value)
}

func trueField(field protowire.Number) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), 1)
}
