package office

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"parley/internal/fault"
)

var fixtures = []struct {
	file, text, format string
	parts, pictures    int
}{
	{"report.docx", "report.md", "docx", 0, 2},
	{"report.doc", "report.md", "doc", 0, 2},
	{"ledger.xlsx", "ledger.md", "xlsx", 2, 1},
	{"ledger.xls", "ledger.md", "xls", 2, 1},
	{"ledger1904.xlsx", "ledger.md", "xlsx", 2, 1},
	{"ledger1904.xls", "ledger.md", "xls", 2, 1},
	{"talk.pptx", "talk.md", "pptx", 3, 1},
	{"talk.ppt.gz", "talk.md", "ppt", 3, 1},
}

func TestOldAndNewFormatsReadAlike(t *testing.T) {
	for _, f := range fixtures {
		t.Run(f.file, func(t *testing.T) {
			data, want := fixture(f.file), strings.ReplaceAll(string(fixture(f.text)), "\r\n", "\n")
			if !strings.HasSuffix(f.format, "x") {
				// LibreOffice writes no alt text into the old formats, and anchors a floating picture elsewhere.
				want = regexp.MustCompile(`\[Picture: .*?\]`).ReplaceAllString(want, "[Picture]")
				want = strings.Replace(want, "[Picture]The end.", "The end.[Picture]", 1)
			}
			wantText(t, data, want)
			got, _ := Read(data)
			if !Is(data) || got.Format != f.format || got.Parts != f.parts || got.Pictures != f.pictures || got.MediaType == "" {
				t.Errorf("got %s (%s) with %d parts and %d pictures", got.Format, got.MediaType, got.Parts, got.Pictures)
			}
		})
	}
}

func TestCutOffFilesAreDamaged(t *testing.T) {
	for _, f := range fixtures {
		data := fixture(f.file)
		for tenths := 1; tenths < 10; tenths++ {
			wantFault(t, data[:len(data)*tenths/10], fault.FileDamaged)
		}
	}
	wantFault(t, packageOf("<document><body><p><r><t>cut", nil), fault.FileDamaged)
}

func TestFilesThatCannotBeReadNameTheCause(t *testing.T) {
	docHeader := func(version, flags uint16) []byte {
		return compoundOf(streams{"WordDocument": pack([]uint16{0xA5EC, version, 0, 0, 0, flags})})
	}
	for name, c := range map[string]struct {
		data []byte
		code fault.Code
	}{
		"encrypted package": {compoundOf(streams{"EncryptedPackage": nil, "EncryptionInfo": nil}), fault.FileEncrypted},
		"encrypted doc":     {docHeader(0xC1, 0x0100), fault.FileEncrypted},
		"encrypted xls":     {xlsOf(biff(biffFilePass, 0), nil), fault.FileEncrypted},
		"encrypted ppt":     {compoundOf(streams{"PowerPoint Document": nil, "Current User": pack(0, 0, 20, 0xF3D1C4DF)}), fault.FileEncrypted},
		"Word 95":           {docHeader(104, 0), fault.FileUnsupported},
		"mail":              {compoundOf(streams{"__properties_version1.0": nil}), fault.FileUnsupported},
		"Visio":             {packageOf("<VisioDocument/>", nil), fault.FileUnsupported},
		"text":              {[]byte("words"), fault.FileUnsupported},
		"blank docx":        {docxOf("<p><r><t> </t></r></p>", nil), fault.FileEmpty},
		"blank xlsx":        {xlsxOf(`<row><c s="1"/></row>`, ""), fault.FileEmpty},
		"blank pptx":        {pptxOf(""), fault.FileEmpty},
		"endless nesting":   {docxOf(strings.Repeat("<sdt>", 10_000), nil), fault.FileDamaged},
	} {
		t.Run(name, func(t *testing.T) { wantFault(t, c.data, c.code) })
	}
}

func TestOtherZipsAreNoOfficeFiles(t *testing.T) {
	for _, data := range [][]byte{nil, []byte("PK\x03\x04"), zipOf(files{"word/document.xml": "<document/>"}), zipOf(files{"_rels/.rels": relationships("manifest", "a.nuspec")})} {
		if Is(data) {
			t.Errorf("%.40q passed for an Office file", data)
		}
	}
}

func TestBombsAreRefused(t *testing.T) {
	for _, size := range []uint64{100 << 20, 1 << 30} {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		must(must(w.Create("_rels/.rels")).Write([]byte(relationships("officeDocument", "main.xml"))))
		must(w.CreateRaw(&zip.FileHeader{Name: "main.xml", Method: zip.Deflate, UncompressedSize64: size}))
		must(0, w.Close())
		wantFault(t, out.Bytes(), fault.FileTooLarge)
	}

	oneStringOften := strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 2000)
	wantFault(t, xlsxOf(oneStringOften, "<si><t>"+strings.Repeat("x", 1<<20)+"</t></si>"), fault.FileTooLarge)
}

func TestPublicSamplesGiveTheirPhrases(t *testing.T) {
	const folder = "../../../../shared/samples/attachments"
	list, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	if err != nil {
		t.Skip("the samples are not here")
	}
	var samples []struct{ File, Phrase string }
	must(0, json.Unmarshal(list, &samples))
	for _, sample := range samples {
		if data := must(os.ReadFile(filepath.Join(folder, sample.File))); Is(data) {
			if document, err := Read(data); !strings.Contains(oneLine(document.Text), sample.Phrase) {
				t.Errorf("%s lacks %q: %v", sample.File, sample.Phrase, err)
			}
		}
	}
}
