// Package pdf reads a PDF's text, draws its pages, and takes locations out of its pictures.
// Its errors are the faults of a file.
package pdf

import (
	"bytes"
	"errors"
	"regexp"
	"sync"

	"parley/internal/attachment/pdf/engine"
	"parley/internal/fault"
)

// Reader holds the PDF engine, which is compiled on first use. It is safe for concurrent use.
type Reader struct {
	engine func() (*engine.Engine, error)
}

// NewReader returns a Reader that keeps compiled code in cacheDir, which other processes may share.
func NewReader(cacheDir string) *Reader {
	return &Reader{sync.OnceValues(func() (*engine.Engine, error) { return engine.Compile(cacheDir) })}
}

func (r *Reader) open(data []byte) (*engine.Document, error) {
	pdfium, err := r.engine()
	if err != nil {
		return nil, fault.TooHard().Because(err)
	}
	file, err := pdfium.Open(data)
	switch {
	case errors.Is(err, engine.ErrLocked):
		return nil, fault.Encrypted()
	case err != nil:
		return nil, fault.Damaged(err)
	}
	return file, nil
}

// margin is how far from either end of a file viewers look for its first and last marks.
const margin = 1024

var headerThenObject = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^%PDF-\d\.\d[^\r\n]*\s+(%[^\r\n]*\s+)*\d+\s+\d+\s+obj`)
})

// Is tells whether data is a PDF, whole or not.
func Is(data []byte) bool {
	at := bytes.Index(data[:min(len(data), margin)], []byte("%PDF-"))
	if at < 0 {
		return false
	}
	before, head := data[:at], data[at:min(len(data), at+margin)]
	wellFormed := headerThenObject().Match(head)
	if len(bytes.Trim(before, "\xef\xbb\xbf \t\r\n")) == 0 {
		return wellFormed || !isText(head) || !bytes.ContainsAny(bytes.TrimSpace(head), " \n")
	}
	// Servers and mailers put things before the header. An archive that holds a PDF ends otherwise.
	return wellFormed && bytes.HasSuffix(bytes.TrimRight(data, " \t\r\n"), []byte("%%EOF"))
}

// isText allows for a last character that is cut in two.
func isText(data []byte) bool {
	return bytes.IndexByte(data, 0) < 0 && len(data)-len(bytes.ToValidUTF8(data, nil)) < 4
}
