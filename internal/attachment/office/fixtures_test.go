package office

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"parley/internal/fault"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) []byte {
	data := must(os.ReadFile(filepath.Join("testdata", name)))
	if strings.HasSuffix(name, ".gz") {
		return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(data)))))
	}
	return data
}

func wantText(t *testing.T, data []byte, want string) {
	t.Helper()
	document, err := Read(data)
	if err != nil {
		t.Fatalf("%v (%v)", err, fault.From(err).Unwrap())
	}
	if got := strings.TrimSpace(document.Text); got != strings.TrimSpace(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func wantFault(t *testing.T, data []byte, code fault.Code) {
	t.Helper()
	if document, err := Read(data); !fault.Is(err, code) {
		t.Errorf("got %.80q and %v, want %s", document.Text, err, code)
	}
}

type files = map[string]string

func zipOf(parts files) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		must(io.WriteString(must(w.CreateHeader(&zip.FileHeader{Name: name})), parts[name]))
	}
	must(0, w.Close())
	return out.Bytes()
}

// relationships takes pairs of a kind and a target. Each one's id is its kind.
func relationships(pairs ...string) string {
	list := ""
	for pair := range slices.Chunk(pairs, 2) {
		mode := "Internal"
		if strings.Contains(pair[1], ":") {
			mode = "External"
		}
		list += fmt.Sprintf(`<Relationship Id=%q Type="http://purl.oclc.org/ooxml/officeDocument/relationships/%[1]s" Target=%q TargetMode=%q/>`, pair[0], pair[1], mode)
	}
	return "<Relationships>" + list + "</Relationships>"
}

// packageOf relates each other part to the main one by its name.
func packageOf(main string, others files) []byte {
	parts := files{"_rels/.rels": relationships("officeDocument", "/main/main.xml"), "main/main.xml": main}
	pairs := []string{"hyperlink", "https://example.com/"}
	for _, kind := range slices.Sorted(maps.Keys(others)) {
		parts["main/"+kind+".xml"] = others[kind]
		pairs = append(pairs, kind, kind+".xml")
	}
	parts["main/_rels/main.xml.rels"] = relationships(pairs...)
	return zipOf(parts)
}

func docxOf(body string, others files) []byte {
	return packageOf("<w:document><w:body>"+body+"</w:body></w:document>", others)
}

func xlsxOf(rows, sharedStrings string) []byte {
	return packageOf(`<workbook><sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>`,
		files{"worksheet": "<worksheet><sheetData>" + rows + "</sheetData></worksheet>", "sharedStrings": "<sst>" + sharedStrings + "</sst>"})
}

func pptxOf(shapes string) []byte {
	return packageOf(`<presentation><sldIdLst><sldId id="256" r:id="slide"/></sldIdLst></presentation>`,
		files{"slide": "<sld><cSld><spTree>" + shapes + "</spTree></cSld></sld>"})
}

// pack joins values in little-endian order. An int takes four bytes, and a string its own.
func pack(values ...any) (b []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			value = uint32(v)
		case string:
			value = []byte(v)
		}
		b = must(binary.Append(b, binary.LittleEndian, value))
	}
	return b
}

func wide(text string) []byte { return pack(utf16.Encode([]rune(text))) }

type streams = map[string][]byte

// compoundOf writes a version 4 file. It pads each stream to a whole sector, to need no mini stream.
func compoundOf(content streams) []byte {
	const sector, endOfChain, free = 4096, -2, -1
	fill := func(b []byte, with byte) []byte {
		return append(b, bytes.Repeat([]byte{with}, sector-len(b)%sector)...)
	}
	entry := func(name string, kind byte, sibling, child, start, size int) []byte {
		return pack(wide(name), make([]byte, 64-2*len(name)), uint16(2*len(name)+2), kind, byte(1), free, sibling, child, make([]byte, 36), start, size, 0)
	}
	chains, directory := pack(-3, endOfChain), entry("Root Entry", 5, free, 1, endOfChain, 0)
	var data []byte
	for i, name := range slices.Sorted(maps.Keys(content)) {
		stream, start, sibling := fill(slices.Clone(content[name]), 0), len(chains)/4, i+2
		if i == len(content)-1 {
			sibling = free
		}
		for next := 1; next < len(stream)/sector; next++ {
			chains = pack(chains, start+next)
		}
		chains, data = pack(chains, endOfChain), append(data, stream...)
		directory = append(directory, entry(name, 2, sibling, free, start, len(stream))...)
	}
	header := pack("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", make([]byte, 16), []uint16{0x3E, 4, 0xFFFE, 12, 6, 0, 0, 0},
		1, 1, 1, 0, sector, endOfChain, 0, endOfChain, 0, 0, bytes.Repeat([]byte{0xFF}, 108*4))
	return slices.Concat(fill(header, 0), fill(chains, 0xFF), fill(directory, 0), data)
}

func streamsOf(name string, names ...string) streams {
	file, content := openCompound(fixture(name)), streams{}
	for _, name := range names {
		content[name] = file.stream(name)
	}
	return content
}
