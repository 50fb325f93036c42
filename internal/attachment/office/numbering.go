package office

import (
	"strconv"
	"strings"
)

const listLevels = 9

// listLevel is how one level of a list is numbered.
type listLevel struct {
	start int
	// style is a name of ECMA-376's ST_NumberFormat.
	style string
	// template has %1 to %9 for the numbers of the levels.
	template string
	// legal shows the numbers of all levels as decimals.
	legal bool
}

// list is a Word list. Those made from one definition share their counters.
type list struct {
	levels   [listLevels]listLevel
	counters *[listLevels]counter
	// restarts marks the levels that start over at their first item in this list.
	restarts [listLevels]bool
}

type counter struct {
	value   int
	started bool
}

func newList() *list { return &list{counters: new([listLevels]counter)} }

// next counts an item and returns its label.
func (l *list) next(depth int) string {
	for i := range depth {
		if !l.counters[i].started {
			l.counters[i] = counter{l.levels[i].start, true}
		}
	}
	level, count := l.levels[depth], &l.counters[depth]
	if count.value++; !count.started || l.restarts[depth] {
		*count, l.restarts[depth] = counter{level.start, true}, false
	}
	clear(l.counters[depth+1:])
	if level.style == "bullet" || len(level.template) > 255 {
		return "-"
	}
	label := level.template
	for i := range depth + 1 {
		style := l.levels[i].style
		if level.legal {
			style = "decimal"
		}
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(i+1), numeral(l.counters[i].value, style))
	}
	return oneLine(printable(label))
}

// numeral falls back on decimals for a style or a size that it does not know.
func numeral(n int, style string) string {
	if style == "none" || style == "bullet" {
		return ""
	}
	if n < 1 || n > 3999 {
		return strconv.Itoa(n)
	}
	switch style {
	case "upperRoman":
		return roman(n)
	case "lowerRoman":
		return strings.ToLower(roman(n))
	case "upperLetter":
		return strings.Repeat(string(rune('A'+(n-1)%26)), (n+25)/26)
	case "lowerLetter":
		return strings.ToLower(numeral(n, "upperLetter"))
	case "decimalZero":
		return strings.Repeat("0", max(0, 2-len(strconv.Itoa(n)))) + strconv.Itoa(n)
	case "decimalEnclosedCircle", "decimalEnclosedCircleChinese":
		return nth(n, "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")
	case "ideographTraditional":
		return nth(n, "甲乙丙丁戊己庚辛壬癸")
	case "ideographZodiac":
		return nth(n, "子丑寅卯辰巳午未申酉戌亥")
	case "ideographLegalTraditional":
		return counted(n, "壹貳參肆伍陸柒捌玖拾")
	case "chineseLegalSimplified":
		return counted(n, "壹贰叁肆伍陆柒捌玖拾")
	case "taiwaneseCounting", "taiwaneseCountingThousand", "chineseCounting", "chineseCountingThousand", "japaneseCounting", "ideographDigital":
		return counted(n, "一二三四五六七八九十")
	}
	return strconv.Itoa(n)
}

func nth(n int, signs string) string {
	if all := []rune(signs); n <= len(all) {
		return string(all[n-1])
	}
	return strconv.Itoa(n)
}

// counted writes a number below 100 with the signs for one to ten.
func counted(n int, signs string) string {
	switch {
	case n <= 10 || n > 99:
		return nth(n, signs)
	case n < 20:
		return nth(10, signs) + nth(n%10, signs)
	case n%10 == 0:
		return nth(n/10, signs) + nth(10, signs)
	}
	return nth(n/10, signs) + nth(10, signs) + nth(n%10, signs)
}

func roman(n int) string {
	signs := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	text := ""
	for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text += strings.Repeat(signs[i], n/value)
		n %= value
	}
	return text
}
