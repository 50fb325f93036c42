package source

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
)

// deepestProto bounds the descent into messages of unknown shape.
const deepestProto = 16

// proto is a protobuf message with no schema at hand. What follows a malformed field is not there.
type proto []byte

// protoField has bytes, which are not nil, or else a value.
type protoField struct {
	number protowire.Number
	bytes  proto
	value  uint64
}

func (p proto) fields(yield func(protoField) bool) {
	for len(p) > 0 {
		number, kind, size := protowire.ConsumeField(p)
		if size < 0 {
			return
		}
		_, _, tag := protowire.ConsumeTag(p)
		field := protoField{number: number}
		switch kind {
		case protowire.BytesType:
			field.bytes, _ = protowire.ConsumeBytes(p[tag:])
		case protowire.VarintType:
			field.value, _ = protowire.ConsumeVarint(p[tag:])
		case protowire.Fixed64Type:
			field.value, _ = protowire.ConsumeFixed64(p[tag:])
		}
		if p = p[size:]; !yield(field) {
			return
		}
	}
}

func (p proto) field(path ...protowire.Number) (found protoField) {
	for _, number := range path {
		found = protoField{}
		for field := range p.fields {
			if field.number == number {
				found = field
				break
			}
		}
		p = found.bytes
	}
	return found
}

// at returns the message at a path of field numbers, or nil.
func (p proto) at(path ...protowire.Number) proto { return p.field(path...).bytes }

func (p proto) text(path ...protowire.Number) string { return string(p.at(path...)) }

func (p proto) int(path ...protowire.Number) int64 { return int64(p.field(path...).value) }

// all returns a repeated field.
func (p proto) all(number protowire.Number) (each []proto) {
	for field := range p.fields {
		if field.number == number && field.bytes != nil {
			each = append(each, field.bytes)
		}
	}
	return each
}

// words returns the text in a message of unknown shape, a field to a line.
func (p proto) words() string {
	var lines []string
	var descend func(proto, int)
	descend = func(message proto, depth int) {
		for field := range message.fields {
			if text := string(field.bytes); isProse(text) && !field.bytes.isOneString() {
				lines = append(lines, text)
			} else if depth < deepestProto {
				descend(field.bytes, depth+1)
			}
		}
	}
	descend(p, 0)
	return strings.Join(lines, "\n")
}

// isOneString tells a message with only a field 1 from text, since that field's tag is a line feed.
func (p proto) isOneString() bool {
	_, _, size := protowire.ConsumeField(p)
	return size == len(p) && p[0] == '\n'
}

func isProse(text string) bool {
	return text != "" && utf8.ValidString(text) &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\n\r\t\x1b", r) })
}

// object reads a repeated field that maps names to google.protobuf.Value.
func (p proto) object(number protowire.Number, depth int) map[string]any {
	object := map[string]any{}
	for _, entry := range p.all(number) {
		object[entry.text(1)] = entry.at(2).dynamic(depth + 1)
	}
	return object
}

func (p proto) dynamic(depth int) any {
	if depth > deepestProto {
		return nil
	}
	for field := range p.fields {
		switch field.number {
		case 2:
			return math.Float64frombits(field.value)
		case 3:
			return string(field.bytes)
		case 4:
			return field.value != 0
		case 5:
			return field.bytes.object(1, depth)
		case 6:
			list := []any{}
			for _, member := range field.bytes.all(1) {
				list = append(list, member.dynamic(depth+1))
			}
			return list
		}
	}
	return nil
}
