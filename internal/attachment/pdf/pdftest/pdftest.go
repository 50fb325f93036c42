// Package pdftest writes small PDFs for tests and benchmarks.
package pdftest

import (
	"bytes"
	"fmt"
	"strings"
)

// Page is a US Letter page. Its content may use the font /F1, Helvetica, and the picture /Im1.
type Page struct {
	Content string
	// Entries are added to the page's dictionary, Fonts to its fonts.
	Entries, Fonts string
}

// FirstExtra is the number of the first of the extra objects given to File.
const FirstExtra = 5

// Text returns a PDF of ASCII text pages, whose lines are parted by \n. A page holds 60 lines of about 100 characters.
func Text(pages ...string) []byte {
	escape := strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`, "\n", ") Tj T* (")
	written := make([]Page, len(pages))
	for i, text := range pages {
		written[i].Content = "BT /F1 10 Tf 12 TL 40 756 Td (" + escape.Replace(text) + ") Tj ET"
	}
	return File(written)
}

// Scan returns a PDF whose pages hold a picture and no text.
func Scan(pages int) []byte {
	written := make([]Page, pages)
	for i := range written {
		written[i].Content = "q 612 0 0 792 0 0 cm /Im1 Do Q"
	}
	return File(written)
}

// File returns a PDF of pages, and of extra objects that they may refer to.
func File(pages []Page, extra ...string) []byte {
	objects := append([]string{
		"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[]/DA(/F1 12 Tf 0 g)/DR<</Font<</F1 3 0 R>>>>>>>>",
		"",
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
		Stream("/Subtype/Image/Width 8/Height 8/ColorSpace/DeviceGray/BitsPerComponent 1", strings.Repeat("\xaa\x55", 4)),
	}, extra...)
	var kids strings.Builder
	for _, page := range pages {
		objects = append(objects, Stream("", page.Content), fmt.Sprintf(
			"<</Type/Page/Parent 2 0 R/Contents %d 0 R/Resources<</Font<</F1 3 0 R%s>>/XObject<</Im1 4 0 R>>>>%s>>",
			len(objects)+1, page.Fonts, page.Entries))
		fmt.Fprintf(&kids, "%d 0 R ", len(objects))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/MediaBox[0 0 612 792]/Count %d/Kids[%s]>>", len(pages), &kids)

	file := bytes.NewBufferString("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	var offsets strings.Builder
	for i, object := range objects {
		fmt.Fprintf(&offsets, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n",
		len(objects)+1, &offsets, file.Len())
	return file.Bytes()
}

// Stream returns a stream object with the given entries in its dictionary.
func Stream(entries, content string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(content), content)
}
