package office

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestNumbersKeepTheirValueAndMeaning(t *testing.T) {
	for _, c := range []struct {
		code  string
		value float64
		want  string
	}{
		{"General", 3.141592653589793, "3.141592653589793"},
		{"General", 0.30000000000000004, "0.3"},
		{"G/通用格式", 1234567890123456, "1234567890123456"},
		{"0.00E+00", 6.02e23, "6.02e+23"},
		{"#,##0.00;[Red](#,##0.00)", -1234.567, "-1234.567"},
		{`_("$"* #,##0_);_("$"* \(#,##0\);_("$"* "-"_);_(@_)`, 0, "$0"},
		{`#,##0.00\ [$€-407]`, 5.5, "5.5 €"},
		{`#,##0,"K"`, 12345, "12345"},
		{`#,##0.`, 12, "12"},
		{".00", 0.5, "0.5"},
		{"# ?/?", 1.5, "1.5"},
		{"# ?/8", 1.5, "1.5"},
		{`0" days; hours"`, 3, "3 days; hours"},
		{`"Yes";;"No"`, 1, "1"},
		{"0.0%", 0.07, "7%"},
		{"[Color10]000", 7, "007"},
		{"[>99999999]0000-000-000;000-000-000", 912345678, "0912-345-678"},
		{"[<=9999999]###-####;(###) ###-####", 2025550123, "(202) 555-0123"},
		{"@", 12, "12"},
		{"mm-dd-yy", 45293, "2024-01-02"},
		{"mmm", 45293, "2024-01-02"},
		{"d/m/yy", 45293.5, "2024-01-02 12:00:00"},
		{`[$-404]e"年"m"月"d"日"`, 45293, "2024-01-02"},
		{`[$-411]ggge`, 45293, "2024-01-02"},
		{`[DBNum1][$-804]yyyy年m月d日;@`, 45293, "2024-01-02"},
		{`上午/下午hh"時"mm"分"`, 0.75, "18:00:00"},
		{"yyyy-mm-dd hh:mm", 45293.9999999, "2024-01-03 00:00:00"},
		{"mm:ss.00", 1.25 / 86400, "00:00:01.25"},
		{"[h]:mm", -1.5, "-36:00:00"},
		{"h:mm", 45293.25, "2024-01-02 06:00:00"},
		{"yyyy-mm-dd", 59, "1900-02-28"},
		{"yyyy-mm-dd", 61, "1900-03-01"},
		{"yyyy-mm-dd", 0, "0"},
		{"yyyy-mm-dd", 20240102, "20240102"},
		{builtInFormat(31), 45293, "2024-01-02"},
		{builtInFormat(55), 0.5, "12:00:00"},
	} {
		if got := parseNumberFormat(c.code).apply(c.value, false); got != c.want {
			t.Errorf("%v as %s is %q, want %q", c.value, c.code, got, c.want)
		}
	}
}

func TestEveryMomentReadsBackInBothDateSystems(t *testing.T) {
	random, format := rand.New(rand.NewPCG(1, 2)), parseNumberFormat("m/d/yy h:mm")
	for range 2000 {
		seconds := random.Int64N(200 * 365 * 86400)
		want := time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(seconds) * time.Second).Format(time.DateTime)
		serial := float64(seconds) / 86400
		if got, got1904 := format.apply(serial+1462, false), format.apply(serial, true); got != want || got1904 != want {
			t.Fatalf("%s reads as %s and %s", want, got, got1904)
		}
	}
}

const variedRows = `<row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>a_x000D__x000A_b_x005F_x0041_</t></is></c><c t="b"><v>1</v></c>
	<c t="d"><v>2024-01-02T00:00:00Z</v></c><c><f>A1+1</f></c></row>`

func TestCellsOfEveryKindRead(t *testing.T) {
	wantText(t, xlsxOf(variedRows, "<si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si>"),
		"## Sheet: S\n\n| 東京 | a<br>b_x0041_ | TRUE | 2024-01-02 | =A1+1 |\n| --- | --- | --- | --- | --- |")
}

func TestSparseSheetsStaySmall(t *testing.T) {
	wantText(t, xlsxOf(`<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>2</v></c></row>`, ""),
		"## Sheet: S\n\n| 1 |  |\n| --- | --- |\n|  | 2 |")

	var diagonal strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&diagonal, `<row><c r="%s%d"><v>%d</v></c></row>`, columnName(i), i+1, i)
	}
	text := must(Read(xlsxOf(diagonal.String(), ""))).Text
	if len(text) > diagonal.Len() || !strings.Contains(text, "| AA27 | 26 |") {
		t.Errorf("got %d bytes: %.200s", len(text), text)
	}
}

func TestEveryRowOfATableIsAsWideAsItsHeader(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var cells []cell
		for i := range 1 + random.IntN(30) {
			cells = append(cells, cell{random.IntN(6), random.IntN(6), "<" + strconv.Itoa(i) + ">" + []string{"", "|", "\n.", `\`}[random.IntN(4)]})
		}
		count, table := len(cells), (&reading{}).table(cells, false)
		lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(table, `\|`, "")), "\n")
		for _, line := range lines {
			if strings.Count(line, "|") != strings.Count(lines[0], "|") {
				t.Fatalf("ragged:\n%s", table)
			}
		}
		for i := range count {
			if strings.Count(table, "<"+strconv.Itoa(i)+">") != 1 {
				t.Fatalf("cell %d is not there once:\n%s", i, table)
			}
		}
	}
}

func TestHeadersLoseTheirCodes(t *testing.T) {
	for code, want := range map[string]string{`&L&"Arial,Bold"&12&KFF0000R&&D&RDraft &P`: "R&D Draft", "&CPage &P of &N": ""} {
		if got := marginText(code); got != want {
			t.Errorf("%s reads as %q, want %q", code, got, want)
		}
	}
}
