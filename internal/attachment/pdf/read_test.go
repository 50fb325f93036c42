package pdf_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parley/internal/attachment/pdf"
	"parley/internal/attachment/pdf/pdftest"
	"parley/internal/fault"
)

// The cache outlives the run, since compiling under the race detector is slow.
var reader = pdf.NewReader(filepath.Join(os.TempDir(), fmt.Sprintf("parley-test-wasm-%d", os.Getuid())))

func read(t *testing.T, data []byte) pdf.Document {
	t.Helper()
	document, err := reader.Read(data, nil)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func onePage(page pdftest.Page, extra ...string) []byte {
	return pdftest.File([]pdftest.Page{page}, extra...)
}

func show(x, y int, text string) string {
	return fmt.Sprintf("BT /F1 10 Tf %d %d Td (%s) Tj ET ", x, y, text)
}

// cidFont is a font /F2 that is not embedded.
func cidFont(encoding, ordering string) string {
	return "/F2<</Type/Font/Subtype/Type0/BaseFont/Absent/Encoding/" + encoding +
		"/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/Absent/FontDescriptor<</Flags 6/FontName/Absent>>" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(" + ordering + ")/Supplement 2>>>>]>>"
}

func showCJK(x, y int, text string) string {
	var codes strings.Builder
	for _, char := range text {
		fmt.Fprintf(&codes, "%04x", char)
	}
	return fmt.Sprintf("BT /F2 10 Tf %d %d Td <%s> Tj ET ", x, y, &codes)
}

const filledForm = `/Annots[
	<</Subtype/Widget/FT/Tx/T(name)/V(Typed in)/Rect[120 696 300 712]/F 4/DA(/F1 12 Tf 0 g)>>
	<</Subtype/Widget/FT/Tx/T(empty)/Rect[120 500 300 512]>>
	<</Subtype/Widget/FT/Tx/T(pin)/Ff 8192/V(1234)/Rect[120 450 300 462]>>
	<</Subtype/Widget/FT/Btn/T(agree)/V/Yes/AS/Yes/AP<</N<</Yes 5 0 R>>>>/Rect[72 600 84 612]>>
	<</Subtype/Widget/FT/Ch/Ff 131072/T(c)/TU(Country)/V(tw)/Opt[[(jp)(Japan)][(tw)(Taiwan)]]/Rect[72 550 200 562]>>
	<</Subtype/Text/T(Editor)/Contents(Check\rthis)/Rect[400 700 420 720]>>]`

func TestPagesReadAsTheyAreSeen(t *testing.T) {
	twoLines := show(72, 700, "First line here") + show(72, 688, "second line")
	for name, c := range map[string]struct {
		page pdftest.Page
		want string
	}{
		"drawn from the bottom up": {pdftest.Page{Content: show(72, 688, "second line") + show(72, 700, "First line here")}, "First line here\nsecond line"},
		"turned by the viewer":     {pdftest.Page{Content: twoLines, Entries: "/Rotate 90"}, "First line here\nsecond line"},
		"drawn sideways":           {pdftest.Page{Content: "0 1 -1 0 792 0 cm " + twoLines, Entries: "/Rotate 90"}, "First line here\nsecond line"},
		"drawn upside down":        {pdftest.Page{Content: "-1 0 0 -1 612 792 cm " + twoLines}, "First line here\nsecond line"},
		"under a watermark": {pdftest.Page{Content: "BT /F1 60 Tf .7 .7 -.7 .7 60 640 Tm (DRAFT) Tj ET " + twoLines},
			"First line here\nsecond line\n\nDRAFT"},
		"cropped":    {pdftest.Page{Content: twoLines + show(400, 700, "cut off"), Entries: "/CropBox[0 0 300 792]"}, "First line here\nsecond line"},
		"hyphenated": {pdftest.Page{Content: show(72, 700, "an exam-") + show(72, 688, "ple of it")}, "an example\nof it"},
		"letter-spaced": {pdftest.Page{Content: "BT /F1 10 Tf 3 Tc 72 700 Td (Wi) Tj (de) Tj ( se) Tj (t) Tj ET"},
			"Wide set"},
		"with a ligature": {pdftest.Page{
			Content: `BT /F2 10 Tf 72 700 Td (of\001ce) Tj ET`,
			Fonts:   "/F2<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[1/fi]>>>>",
		}, "office"},
		"in a Chinese font that is not embedded": {pdftest.Page{
			Content: showCJK(72, 700, "會") + showCJK(82, 700, "議記錄") + showCJK(72, 688, "第二行"),
			Fonts:   cidFont("UniCNS-UCS2-H", "CNS1"),
		}, "會議記錄\n第二行"},
		"in vertical Japanese": {pdftest.Page{
			Content: showCJK(500, 700, "吾輩は猫である。") + showCJK(485, 700, "名前はまだ無い。") + showCJK(470, 700, "終"),
			Fonts:   cidFont("UniJIS-UCS2-V", "Japan1"),
		}, "吾輩は猫である。\n名前はまだ無い。\n終"},
		"with fields and a comment": {pdftest.Page{Content: show(72, 700, "Name:"), Entries: filledForm},
			"Name: [name: Typed in]\n\n[agree: ☑ Yes]\n\n[Country: Taiwan]\n\n[Comment by Editor: Check this]"},
	} {
		t.Run(name, func(t *testing.T) {
			got := read(t, onePage(c.page, pdftest.Stream("/BBox[0 0 1 1]", ""))).Pages[0]
			if got != (pdf.Page{Text: c.want}) {
				t.Errorf("got %#v, want %q", got, c.want)
			}
		})
	}
}

func TestOnlyPagesThatNeedAPictureAreScanned(t *testing.T) {
	const scan = "q 612 0 0 792 0 0 cm /Im1 Do Q "
	sentence := strings.Repeat("Words that were recognised. ", 4)
	for name, c := range map[string]struct {
		page pdftest.Page
		want bool
	}{
		"a scan":                   {pdftest.Page{Content: scan}, true},
		"a scan with a stamp":      {pdftest.Page{Content: scan + show(20, 770, sentence) + show(200, 400, "COPY")}, true},
		"a scan with a text layer": {pdftest.Page{Content: scan + "3 Tr " + show(72, 600, sentence)}, false},
		"outlines and a number":    {pdftest.Page{Content: strings.Repeat("99 99 m 99 120 110 120 110 99 c f ", 200) + show(300, 30, "7")}, true},
		"a drawing":                {pdftest.Page{Content: "99 99 200 200 re S"}, true},
		"unmapped glyphs": {pdftest.Page{
			Content: "BT /F2 10 Tf 72 700 Td <002b0048004f004f0052> Tj ET", Fonts: cidFont("Identity-H", "Identity"),
		}, true},
		"a title and a logo": {pdftest.Page{Content: "q 50 0 0 50 72 700 cm /Im1 Do Q " + show(200, 400, "Title")}, false},
		"nothing":            {pdftest.Page{}, false},
		"a white background": {pdftest.Page{Content: "1 g 0 0 612 792 re f"}, false},
	} {
		pages := read(t, pdftest.File([]pdftest.Page{c.page, {Content: show(72, 700, "Text")}})).Pages
		if pages[0].Scanned != c.want {
			t.Errorf("%s: got %+v", name, pages[0])
		}
	}
}

func TestManyPagesKeepTheirOrder(t *testing.T) {
	var texts []string
	for i := range 40 {
		texts = append(texts, fmt.Sprintf("Page (%d)\nof many", i))
	}
	var shares []float64
	document, err := reader.Read(pdftest.Text(texts...), func(done float64) { shares = append(shares, done) })
	if err != nil || !slices.EqualFunc(document.Pages, texts, func(p pdf.Page, text string) bool { return p.Text == text }) {
		t.Fatalf("got %+v, %v", document, err)
	}
	if !slices.IsSorted(shares) || shares[len(shares)-1] != 1 || document.Encrypted {
		t.Errorf("progress %v, encrypted %v", shares, document.Encrypted)
	}
}

func TestBadFilesAreRefusedByCause(t *testing.T) {
	whole := pdftest.Text("one", "two")
	for name, c := range map[string]struct {
		data []byte
		want fault.Code
	}{
		"a password":  {testdata(t, "password.pdf"), fault.FileEncrypted},
		"cut short":   {whole[:len(whole)/2], fault.FileDamaged},
		"only a mark": {[]byte("%PDF-1.7\n"), fault.FileDamaged},
		"no pages":    {pdftest.Text(), fault.FileEmpty},
		"blank pages": {pdftest.Text("", " "), fault.FileEmpty},
	} {
		if _, err := reader.Read(c.data, nil); err == nil || fault.From(err).Code != c.want {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestEmptyPasswordOpens(t *testing.T) {
	if got := read(t, testdata(t, "restricted.pdf")); !got.Encrypted || got.Pages[0].Text != "Secret" {
		t.Errorf("got %+v", got)
	}
}

func TestDamageIsRepairedOrMarked(t *testing.T) {
	whole := pdftest.Text("one", "two")
	shifted := bytes.Replace(whole, []byte("1 0 obj"), []byte("%padding\n1 0 obj"), 1)
	if got := read(t, shifted).Pages; len(got) != 2 || got[1].Text != "two" {
		t.Errorf("with wrong offsets: got %+v", got)
	}
	lost := bytes.Replace(whole, []byte("8 0 R ]"), []byte("9 0 R ]"), 1)
	if got := read(t, lost).Pages; len(got) != 2 || got[0].Text != "one" || !strings.Contains(got[1].Text, "damaged") {
		t.Errorf("with a lost page: got %+v", got)
	}
}

func TestCorruptFilesGiveOnlyFaults(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := onePage(pdftest.Page{Content: show(72, 700, "Name:"), Entries: filledForm})
	for range 25 {
		data := slices.Clone(whole)
		for range 8 {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		if _, err := reader.Read(data, nil); err != nil && !slices.Contains([]fault.Code{fault.FileDamaged, fault.FileEmpty}, fault.From(err).Code) {
			t.Fatalf("got %v for %q", err, data)
		}
	}
}

func testdata(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
