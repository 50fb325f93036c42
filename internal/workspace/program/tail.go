package program

import "strings"

// Tail is a writer that keeps the last Size bytes.
type Tail struct {
	Size int
	// Written counts all bytes.
	Written int
	kept    []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.Written += len(p)
	if t.kept = append(t.kept, p...); len(t.kept) > 2*t.Size {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-t.Size:]...)
	}
	return len(p), nil
}

// Bytes returns what was kept.
func (t *Tail) Bytes() []byte { return t.kept[max(0, len(t.kept)-t.Size):] }

// String returns what was kept as valid text, without space around it.
func (t *Tail) String() string {
	return strings.TrimSpace(strings.ToValidUTF8(string(t.Bytes()), "\uFFFD"))
}
