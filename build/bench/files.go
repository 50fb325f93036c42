//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"parley/internal/attachment/pdf/pdftest"
)

// filesVariable names a folder of real files, since no generated photo or PDF is like one.
const filesVariable = "PARLEY_BENCH_FILES"

// realFiles returns those in that folder with an extension, and says so when there is none.
func realFiles(extension string) []string {
	folder, _ := filepath.Abs(os.Getenv(filesVariable))
	found, _ := filepath.Glob(filepath.Join(folder, "*"+extension))
	if len(found) == 0 {
		log.Printf("Some rows are left out: %s names no folder with a %s file", filesVariable, extension)
	}
	return found
}

func (a *app) timeCommand(program string, args ...string) func() (reading, error) {
	return timed(func() error {
		_, err := a.Output(program, args...)
		return err
	})
}

// unseen writes a copy that differs in its last bytes, since Parley reads no file twice.
func (a *app) unseen(data []byte) (path string, err error) {
	path = filepath.Join(a.WorkDir(), fmt.Sprint(time.Now().UnixNano()))
	// To HEIF this is a free box, and to the other kinds harmless.
	mark := fmt.Sprintf("\n%%%s\n", filepath.Base(path))
	if bytes.HasPrefix(data[4:], []byte("ftyp")) {
		mark = fmt.Sprintf("\x00\x00\x00%cfree%s", len(mark)+8, mark)
	}
	return path, writeFile(path, string(data)+mark)
}

func (l *lab) timeAttaching(parley *app, data []byte) func() (reading, error) {
	return func() (reading, error) {
		path, err := parley.unseen(data)
		if err != nil {
			return nil, err
		}
		defer os.Remove(path)
		return parley.timeCommand(l.parleyCommand(), "ask", "--detach", "--attach", path, askForLine)()
	}
}

func measureDocuments(l *lab) (rows []row, err error) {
	parley, err := l.parleyApp(false)
	if err != nil {
		return nil, err
	}
	for _, path := range realFiles(".pdf") {
		data, err := os.ReadFile(path)
		both, runErr := interleave(1, 7, l.timeAttaching(parley, data), parley.timeCommand("pdftotext", path, "out.txt"))
		if err := errors.Join(err, runErr); err != nil {
			return nil, err
		}
		rows = append(rows, row{filepath.Base(path) + " to text", "ms", both[0].of("time"), "`pdftotext`", both[1].of("time"), times(2)})
	}
	for _, kind := range growing {
		both, err := interleave(1, 3, l.timeAttaching(parley, kind.make(10*kind.usual)), l.timeAttaching(parley, kind.make(kind.usual)))
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{fmt.Sprintf(kind.name, 10*kind.usual), "ms", both[0].of("time"), "a tenth of it", both[1].of("time"), times(10)})
	}
	return rows, nil
}

const sentence = "A cache trades memory for time, and a queue trades time for order."

var growing = []struct {
	name  string
	usual int
	make  func(size int) []byte
}{
	{"a PDF of %d pages", 300, func(size int) []byte {
		return pdftest.Text(strings.Split(strings.Repeat(strings.Repeat(sentence+"\n", 50)+"\f", size), "\f")[:size]...)
	}},
	{"a CSV file of %d rows", 50_000, func(size int) []byte { return []byte(strings.Repeat("2024-05-01,1200.50,"+sentence+"\n", size)) }},
	{"a Word file of %d paragraphs", 10_000, func(size int) []byte {
		return packaged("word/document.xml", `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`+
			strings.Repeat("<w:p><w:r><w:t>"+sentence+"</w:t></w:r></w:p>", size)+"</w:body></w:document>")
	}},
}

// packaged returns an Office package with one main part.
func packaged(name, content string) []byte {
	const relationships = "http://schemas.openxmlformats.org/package/2006/relationships"
	const main = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
	var file bytes.Buffer
	parts := zip.NewWriter(&file)
	for _, part := range [][2]string{
		{"[Content_Types].xml", "<Types/>"},
		{"_rels/.rels", fmt.Sprintf(`<Relationships xmlns=%q><Relationship Id="r1" Type=%q Target=%q/></Relationships>`, relationships, main, name)},
		{name, content},
	} {
		// Writing to memory cannot fail.
		writer, _ := parts.Create(part[0])
		_, _ = io.WriteString(writer, part[1])
	}
	_ = parts.Close()
	return file.Bytes()
}
