package office

import (
	"errors"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"unicode/utf8"
)

// survives fails on a slip of the parser's own, which Read would report as damage.
func survives(t *testing.T, data []byte) {
	t.Helper()
	document, err := Read(data)
	if slip, ok := errors.AsType[runtime.Error](err); ok {
		t.Fatal(slip)
	}
	if !utf8.ValidString(document.Text) {
		t.Fatalf("the text is not UTF-8: %q", document.Text)
	}
}

func docStreams() streams { return streamsOf("report.doc", "WordDocument", "1Table", "Data") }
func xlsStreams() streams { return streamsOf("ledger.xls", "Workbook") }
func pptStreams() streams { return streamsOf("talk.ppt.gz", "PowerPoint Document", "Current User") }

func TestChangedBytesNeverTripAParser(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, original := range []streams{docStreams(), xlsStreams(), pptStreams()} {
		names := slices.Sorted(maps.Keys(original))
		for range 300 {
			changed, name := maps.Clone(original), names[random.IntN(len(names))]
			changed[name] = slices.Clone(changed[name])
			for range 1 + random.IntN(20) {
				changed[name][random.IntN(len(changed[name]))] = []byte{0, 1, 0x7F, 0xFF, byte(random.Uint32())}[random.IntN(5)]
			}
			survives(t, compoundOf(changed))
		}
	}
}

// fuzzStreams overwrites bytes in place, as an insertion would only shift every offset.
func fuzzStreams(f *testing.F, original streams) {
	names := slices.Sorted(maps.Keys(original))
	f.Add([]byte("\x00\x00\x01\xff\x01\x40\x00\x7f"))
	f.Fuzz(func(t *testing.T, edits []byte) {
		changed := streams{}
		for name, stream := range original {
			changed[name] = slices.Clone(stream)
		}
		for rest := blob(edits); len(rest) >= 4; {
			edit := rest.take(4)
			stream := changed[names[edit.u8(0)%len(names)]]
			stream[edit.u16(1)%len(stream)] = edit[3]
		}
		survives(t, compoundOf(changed))
	})
}

func FuzzDoc(f *testing.F) { fuzzStreams(f, docStreams()) }
func FuzzXls(f *testing.F) { fuzzStreams(f, xlsStreams()) }
func FuzzPpt(f *testing.F) { fuzzStreams(f, pptStreams()) }

func FuzzDocx(f *testing.F) {
	for _, c := range docxCases {
		f.Add(c.body)
	}
	f.Fuzz(func(t *testing.T, body string) { survives(t, docxOf(body, nil)) })
}

func FuzzXlsx(f *testing.F) {
	f.Add(variedRows, "<si><t>a</t></si>")
	f.Add(`<row r="2"><c r="B2" s="1"><v>1e3</v></c></row>`, "")
	f.Fuzz(func(t *testing.T, rows, strings string) { survives(t, xlsxOf(rows, strings)) })
}

func FuzzPptx(f *testing.F) {
	f.Add(`<sp><txBody><p><pPr lvl="1"><buAutoNum type="romanLcParenR" startAt="4"/></pPr>` + run("a") + `</p></txBody></sp><tbl><tr><tc hMerge="1"/></tr></tbl><chart id="x"/>`)
	f.Fuzz(func(t *testing.T, shapes string) { survives(t, pptxOf(shapes)) })
}

func FuzzFormatCodes(f *testing.F) {
	f.Add(`[>9][$€-407]#,##0.00" a";yyyy\-m [h]:ss.0`, 45293.5)
	f.Add(`&L&"Arial,Bold"&12&KFF0000a&&b&P`, -1.0)
	f.Fuzz(func(t *testing.T, code string, value float64) {
		marginText(code)
		linkTarget("HYPERLINK " + code)
		if parseNumberFormat(code).apply(value, false) == "" {
			t.Fatal("the number is lost")
		}
	})
}
