// Package office turns Word, Excel and PowerPoint files, old and new, into
// Markdown for a model to read. The kind of a file is judged by its content.
//
// Inside the package a reader stops by panicking with a fault, so that parsers
// need not check every offset; Read turns that back into an error.
package office

import (
	"bytes"
	"fmt"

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
func Is(data []byte) bool {
	found := isCompound(data)
	if !found && isZip(data) {
		_ = attempt(func() { found = openPackage(&reading{}, data).mainPart() != "" })
	}
	return found
}

// Read returns the text of a file, or one of the faults of files. A file that
// holds only pictures is not empty: its text is their marks.
func Read(data []byte) (Document, error) {
	r := &reading{}
	var f format
	if err := attempt(func() { f = r.read(data) }); err != nil {
		return Document{}, err
	}
	if !r.hasContent {
		return Document{}, fault.Empty()
	}
	return Document{Format: f.name, MediaType: f.mediaType, Text: r.out.String() + "\n", Parts: r.parts, Pictures: r.pictures}, nil
}

type format struct{ name, mediaType string }

const openXML = "application/vnd.openxmlformats-officedocument."

func (r *reading) read(data []byte) format {
	switch {
	case isCompound(data):
		return r.readCompound(openCompound(data))
	case isZip(data):
		return r.readPackage(openPackage(r, data))
	}
	panic(fault.Unsupported())
}

func (r *reading) readCompound(file compound) format {
	switch {
	case file.has("EncryptedPackage"), file.has("EncryptedSummary"):
		panic(fault.Encrypted())
	case file.has("WordDocument"):
		readDoc(r, file)
		return format{"doc", "application/msword"}
	case file.has("Workbook"), file.has("Book"):
		readXls(r, file)
		return format{"xls", "application/vnd.ms-excel"}
	case file.has("PowerPoint Document") && (!file.has("Header") || file.has(dualStorage)): // PowerPoint 95 has a Header.
		readPpt(r, file)
		return format{"ppt", "application/vnd.ms-powerpoint"}
	}
	panic(fault.Unsupported())
}

func (r *reading) readPackage(p *opcPackage) format {
	main := p.mainPart()
	switch p.rootName(main) {
	case "document":
		readDocx(p.part(main))
		return format{"docx", openXML + "wordprocessingml.document"}
	case "workbook":
		readXlsx(p.part(main))
		return format{"xlsx", openXML + "spreadsheetml.sheet"}
	case "presentation":
		readPptx(p.part(main))
		return format{"pptx", openXML + "presentationml.presentation"}
	}
	panic(fault.Unsupported())
}

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// attempt returns the fault that stopped read. Any other panic counts as damage.
func attempt(read func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *fault.Error:
			err = cause
		case error:
			err = fault.Damaged(cause)
		default:
			err = fault.Damaged(fmt.Errorf("%v", cause))
		}
	}()
	read()
	return nil
}

// optional runs a reader of formatting, whose damage should not cost the text.
func optional(read func()) {
	if err := attempt(read); err != nil && !fault.Is(err, fault.FileDamaged) {
		panic(err)
	}
}

func damaged(format string, args ...any) *fault.Error {
	return fault.Damaged(fmt.Errorf(format, args...))
}

// check stops at an error of a library.
func check(err error) {
	if err != nil {
		panic(fault.Damaged(err))
	}
}
