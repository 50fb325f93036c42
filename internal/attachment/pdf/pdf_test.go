package pdf_test

import (
	"testing"

	"parley/internal/attachment/pdf"
	"parley/internal/attachment/pdf/pdftest"
)

func TestPDFsAreKnownByContent(t *testing.T) {
	whole := string(pdftest.Text("text"))
	for data, want := range map[string]bool{
		whole:                                    true,
		whole[:200]:                              true,
		whole[:15]:                               true,
		"\xef\xbb\xbf\n" + whole:                 true,
		"Content-Type: x\r\n\r\n" + whole:        true,
		"%PDF-1.7\n\x00\x00\x00 lost":            true,
		"":                                       false,
		"Every file starts with %PDF-1.4.":       false,
		"%PDF-1.4 is how a file starts.\n":       false,
		"An example:\n```\n" + whole + "```\n":   false,
		"PK\x03\x04a.pdf" + whole + "PK\x05\x06": false,
	} {
		if pdf.Is([]byte(data)) != want {
			t.Errorf("Is(%.40q) is %v", data, !want)
		}
	}
}
