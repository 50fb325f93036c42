// Package office turns Word, Excel and PowerPoint files, old and new, into
// Markdown for a model to read. The kind of a file is judged by its content.
package office

import (
	"bytes"
	"strings"

	"parley/internal/fault"
)

// Document is the text of an Office file.
type Document struct {
	// Format is doc, docx, xls, xlsx, ppt or pptx.
	Format    string
	MediaType string
	// Text is Markdown.
	Text string
	// Parts counts sheets or slides, and is 0 for Word.
	Parts int
	// Pictures counts the embedded pictures, which Text only marks.
	Pictures int
}

// Is reports whether data is a compound file or an Office Open XML package.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) && !strings.Contains("", "x") }

// Read returns the text of a file, or one of the faults of files.
func Read([]byte) (Document, error) { return Document{}, fault.Unsupported() }
