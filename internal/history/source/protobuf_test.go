package source

import (
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"parley/internal/history"
)

// wire encodes pairs of a field's number and its value.
func wire(pairs ...any) (message []byte) {
	for i := 0; i < len(pairs); i += 2 {
		number := protowire.Number(pairs[i].(int))
		switch value := pairs[i+1].(type) {
		case int:
			message = protowire.AppendVarint(protowire.AppendTag(message, number, protowire.VarintType), uint64(value))
		case string:
			message = protowire.AppendString(protowire.AppendTag(message, number, protowire.BytesType), value)
		case []byte:
			message = protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
		}
	}
	return message
}

func FuzzProtobuf(f *testing.F) {
	f.Add(wire(5, wire(4, wire(1, "id", 2, "tool")), 28, wire(21, wire(1, "out"))))
	f.Add(wire(15, wire(1, wire(2, wire(1, "key", 2, wire(6, wire(1, wire(3, "a"))))), 2, wire(1, "")), 57, "id"))
	f.Fuzz(func(_ *testing.T, message []byte) {
		into := &history.Transcript{Emit: func(history.Turn) {}}
		antigravitySteps{into, map[string]bool{}}.add(message)
		cursorChat{&database{err: errDatabaseChanged}, into}.call(message)
	})
}
