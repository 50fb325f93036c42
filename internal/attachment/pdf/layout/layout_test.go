package layout

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// at sets text in a proportional font of 10 points, y points down the page. Each \n starts a line 12 points lower.
func at(x, y float64, text string) (words []Word) {
	for i, line := range strings.Split(text, "\n") {
		left := x
		for word := range strings.FieldsSeq(line) {
			length := 5*float64(utf8.RuneCountInString(word)) - 2*float64(strings.Count(word, "i")+strings.Count(word, "t"))
			words = append(words, Word{Text: word, Start: Point{left, -y - 12*float64(i)}, Along: Point{X: 1}, Length: length, Size: 10, Then: Space})
			left += length + 2.5
		}
		if len(words) > 0 {
			words[len(words)-1].Then = Gap
		}
	}
	return words
}

func check(t *testing.T, want string, words ...[]Word) {
	t.Helper()
	if got := Text(slices.Concat(words...)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func prose(side string) string {
	var lines []string
	for i := range 6 {
		lines = append(lines, fmt.Sprintf("this is line %d of the %s column of it", i, side))
	}
	return strings.Join(lines, "\n")
}

func TestColumnsAreReadOneAfterTheOther(t *testing.T) {
	const title = "A title that is wide enough to run across both of the columns"
	left, right := prose("left"), prose("right")
	want := title + "\n\n" + left + "\n\n" + right
	check(t, want, at(0, 0, title), at(0, 30, left), at(180, 30, right))
	check(t, want, at(180, 35, right), at(0, 30, left), at(0, 0, title))

	lineByLine := at(0, 0, title)
	for i, line := range strings.Split(left, "\n") {
		y := 30 + 12*float64(i)
		lineByLine = slices.Concat(lineByLine, at(0, y, line), at(180, y, strings.Split(right, "\n")[i]))
	}
	check(t, want, lineByLine)
}

func TestTablesKeepCellsInTheirColumns(t *testing.T) {
	const want = "| Item | Qty | Note |\n| --- | --- | --- |\n| Bolt | 120 |  |\n| Nut |  | a\\|b |\n| Pin | 7 | last |"
	check(t, want,
		at(0, 0, "Item"), at(80, 0, "Qty"), at(160, 0, "Note"),
		at(0, 14, "Bolt"), at(80, 14, "120"),
		at(0, 28, "Nut"), at(160, 28, "a|b"),
		at(0, 42, "Pin"), at(90, 42, "7"), at(160, 42, "last"))
}

func TestTableDrawnByColumnsKeepsItsRows(t *testing.T) {
	check(t, "| Item | Colour |\n| --- | --- |\n| Bolt | red |\n| Nut | white |\n| Pin | blue |",
		at(0, 0, "Item\nBolt\nNut\nPin"), at(80, 0, "Colour\nred\nwhite\nblue"))
}

func TestWrappedCellsStayInTheirRow(t *testing.T) {
	check(t, "| Term | Meaning |\n| --- | --- |\n| Hex bolt | it has a head with six sides |\n| Nut | it fits on a bolt |",
		at(0, 0, "Term"), at(80, 0, "Meaning"),
		at(0, 16, "Hex\nbolt"), at(80, 16, "it has a head\nwith six\nsides"),
		at(0, 56, "Nut"), at(80, 56, "it fits\non a bolt"))
}

func TestTableOfLongSentencesIsNotTakenForColumns(t *testing.T) {
	var words []Word
	for i := range 6 {
		y := 14 * float64(i)
		words = slices.Concat(words, at(0, y, "This is a question that is rather long?"), at(200, y, "This is the answer that goes with it."))
	}
	if got := Text(words); strings.Count(got, "long? | This") != 6 {
		t.Errorf("got\n%s", got)
	}
}

func TestListsAreNotTables(t *testing.T) {
	check(t, "• first\n• next\n• third", at(0, 0, "•"), at(20, 0, "first"), at(0, 12, "•"), at(20, 12, "next"), at(0, 24, "•"), at(20, 24, "third"))
}

func TestCodeKeepsItsIndentation(t *testing.T) {
	check(t, "def f():\n    a = b\n}", at(0, 0, "def f():"), at(20, 12, "a = b"), at(0, 24, "}"))
}

func TestBrokenWordsAreMended(t *testing.T) {
	for text, want := range map[string]string{
		"it is an exam-\nple of it":          "it is an example\nof it",
		"it is an exam\u00ad\nple":           "it is an example",
		"it is COVID-\n19 time":              "it is COVID-19\ntime",
		"it is state-of-\nthe-art":           "it is state-of-the-art",
		"it is built-in, and built-\nin too": "it is built-in, and built-in\ntoo",
		"it is this -\nthat":                 "it is this -\nthat",
	} {
		check(t, want, at(0, 0, text))
	}
}

func TestRightToLeftLinesAreInReadingOrder(t *testing.T) {
	check(t, "אחד שתיים two words שלוש", at(0, 0, "שלוש two words שתיים אחד"))
}

func TestCleanLeavesOnlyPlainText(t *testing.T) {
	if got := Clean("o\ufb03ce\x00\x1b \r\n\u2f00\ufeff，²"); got != "office 一，²" {
		t.Errorf("got %q", got)
	}
}

func checkEveryWordComesOutOnce(t *testing.T, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	words := make([]Word, random.IntN(200))
	step := Point{10 + 50*random.Float64(), 4 + 12*random.Float64()}
	for i := range words {
		start := Point{step.X * float64(i%5), -step.Y * float64(i/5)}
		if random.Uint64N(8) < seed%8 {
			start = Point{step.X * float64(random.IntN(8)), -step.Y * float64(random.IntN(30))}
		}
		words[i] = Word{
			Text: fmt.Sprintf("%c<%d>", []rune("a字א")[random.IntN(3)], i), Start: start, Along: Point{X: 1},
			Length: 2 * step.X * math.Pow(random.Float64(), 3), Size: 10, Then: Break(random.IntN(3)),
		}
		if w := &words[i]; random.IntN(40) == 0 {
			odd := []float64{0, -1, 1e30, math.NaN(), math.Inf(1)}[random.IntN(5)]
			*[]*float64{&w.Start.X, &w.Start.Y, &w.Along.X, &w.Along.Y, &w.Length, &w.Size}[random.IntN(6)] = odd
		}
	}
	text := Text(words)
	for i := range words {
		if n := strings.Count(text, fmt.Sprintf("<%d>", i)); n != 1 {
			t.Fatalf("seed %d: word %d comes out %d times in\n%s", seed, i, n, text)
		}
	}
}

func TestEveryWordComesOutOnce(t *testing.T) {
	for seed := range uint64(300) {
		checkEveryWordComesOutOnce(t, seed)
	}
}

func FuzzText(f *testing.F) {
	f.Add(uint64(1))
	f.Fuzz(checkEveryWordComesOutOnce)
}
