package office

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// numberFormat is what a format code says of a number's meaning: that it is a
// date, a share, a code with leading zeros, or has a unit. Rounding, grouping
// and the order of a date's parts are left out, as they lose or blur the value.
type numberFormat []formatSection

type formatSection struct {
	// comparison is "" or, with bound, a condition such as [>=100].
	comparison string
	bound      float64

	date, clock, elapsed bool
	// subseconds is set for a clock that shows them.
	subseconds bool
	percent    bool
	// digits runs from the first placeholder to the last; prefix and suffix are the text around it.
	prefix, digits, suffix string
	// scaled is set where the text around the digits does not fit the full value, as in #,##0,"K".
	scaled bool
}

// formatTokens splits a code into quoted text, escapes, brackets, words and single characters.
var formatTokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]?|general|G/[^;\s"\\_]+|standard|am/pm|a/p|e[+-]|.`)
})

// builtInFormat returns a code of the same meaning as the one that an id stands
// for (ECMA-376 part 1, 18.8.30). Ids that are a date in one East Asian locale and
// a time in another count as dates, since a date below 1 reads as a time.
func builtInFormat(id int) string {
	switch {
	case id == 9, id == 10, id == 67, id == 68:
		return "0%"
	case id >= 18 && id <= 21, id == 32, id == 33, id == 45, id == 75, id == 76, id == 78:
		return "h:mm"
	case id == 46, id == 79:
		return "[h]:mm"
	case id == 47, id == 80:
		return "mm:ss.0"
	case id == 22, id == 77:
		return "yyyy-mm-dd h:mm"
	case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 81:
		return "yyyy-mm-dd"
	}
	return "General"
}

func parseNumberFormat(code string) numberFormat {
	const longest = 1024 // Excel allows 255 characters.
	var format numberFormat
	var section formatSection
	hasMonthOrMinute := false
	for _, token := range append(formatTokens().FindAllString(code[:min(len(code), longest)], -1), ";") {
		switch lower := strings.ToLower(token); {
		case token == ";":
			section.date = section.date || hasMonthOrMinute && !section.clock && !section.elapsed
			section.scaled = section.scaled || strings.HasPrefix(section.suffix, ",")
			format, section, hasMonthOrMinute = append(format, section), formatSection{}, false
		case token[0] == '"':
			section.addText(strings.Trim(token, `"`))
		case token[0] == '\\':
			section.addText(token[1:])
		case token[0] == '_', token[0] == '*':
		case token[0] == '[':
			section.addBracket(strings.Trim(token, "[]"))
		case lower == "general", lower == "standard", strings.HasPrefix(lower, "g/"):
			section.addDigit("#")
		case token == "0" && (section.clock || section.elapsed):
			section.subseconds = true
		case token == "0", token == "#", token == "?":
			section.addDigit(token)
		case token == "%":
			section.percent = true
			section.addText(token)
		case lower == "e+", lower == "e-", token == "@", token == "/" && strings.HasSuffix(section.digits, "?"):
			section.scaled = true
		case lower == "h", lower == "s", lower == "am/pm", lower == "a/p":
			section.clock = true
		case lower == "m":
			hasMonthOrMinute = true
		case lower == "y", lower == "d", section.digits == "" && strings.Contains("egb", lower):
			section.date = true
		default:
			section.addText(token)
		}
	}
	return format
}

func (s *formatSection) addText(text string) {
	if s.digits == "" {
		s.prefix += text
	} else {
		s.suffix += text
	}
}

func (s *formatSection) addDigit(placeholder string) {
	s.digits, s.suffix = s.digits+s.suffix+placeholder, ""
}

func (s *formatSection) addBracket(content string) {
	operand := strings.TrimLeft(content, "<>=")
	switch {
	case strings.HasPrefix(content, "$"):
		currency, _, _ := strings.Cut(content[1:], "-")
		s.addText(currency)
	case operand != content:
		s.comparison = content[:len(content)-len(operand)]
		s.bound, _ = strconv.ParseFloat(strings.TrimSpace(operand), 64)
	case content != "" && strings.Trim(content, "hmsHMS") == "":
		s.elapsed = true
	}
}

// sectionFor passes over the sections for negative numbers and zero, whose
// brackets, colours and dashes only hide the value.
func (f numberFormat) sectionFor(value float64) formatSection {
	for _, s := range f {
		if s.comparison == "" ||
			value < s.bound && strings.Contains(s.comparison, "<") ||
			value > s.bound && strings.Contains(s.comparison, ">") ||
			value == s.bound && strings.Contains(s.comparison, "=") {
			return s
		}
	}
	return formatSection{}
}
