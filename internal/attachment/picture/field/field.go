// Package field reads the big-endian fields of a HEIF file.
package field

import (
	"bytes"
	"math"
)

// Reader gives zeros once a read has gone past the end, so a parser checks OK only when it is done.
type Reader struct {
	data   []byte
	failed bool
}

// NewReader returns a reader at the start of data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// OK reports whether every read so far was whole.
func (r *Reader) OK() bool { return !r.failed }

// Len returns the count of bytes left.
func (r *Reader) Len() int { return len(r.data) }

// Bytes returns the next bytes, without copying them.
func (r *Reader) Bytes(count int) []byte {
	if count < 0 || count > len(r.data) {
		r.data, r.failed = nil, true
		return nil
	}
	next := r.data[:count:count]
	r.data = r.data[count:]
	return next
}

// Rest returns all the bytes left.
func (r *Reader) Rest() []byte { return r.Bytes(r.Len()) }

// Uint reads a number of size bytes. Huge numbers are capped, so that a sum of a few cannot overflow.
func (r *Reader) Uint(size int) (value int) {
	for _, b := range r.Bytes(size) {
		value = min(value<<8|int(b), math.MaxInt>>9)
	}
	return value
}

// Text reads up to a zero byte or the end.
func (r *Reader) Text() string {
	text, rest, _ := bytes.Cut(r.data, []byte{0})
	r.data = rest
	return string(text)
}
