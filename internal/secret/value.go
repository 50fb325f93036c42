package secret

import (
	"regexp"
	"strings"
)

// longestName and longestValue bound the look to either side of a sign.
const longestName, longestValue = 40, 256

var (
	scheme      = regexp.MustCompile(`^(?i:bearer|basic) +([\w+/.~=-]{8,})`)
	otherScheme = regexp.MustCompile(`^:[ \t"'\\]*[A-Za-z-]+ +([\w+/.~=:-]{8,})`)
	login       = regexp.MustCompile(`^://[^:/@\s]*:([^\s/]+)@`)
	webhook     = regexp.MustCompile(`^://hooks\.slack\.com/services/([\w/]{20,})`)
	// These end the text before a sign that is not = or a colon.
	flagName     = regexp.MustCompile(`(?:^|[\s\x60])--?[A-Za-z][\w-]+$`)
	argumentName = regexp.MustCompile(`\( ?["'][\w.-]+["']$`)
	tagName      = regexp.MustCompile(`<[\w:.-]+$`)
	nextField    = regexp.MustCompile(`^[A-Za-z_][\w.-]*(?: [A-Za-z]+)?[=:][^=]`)
	lineEnd      = regexp.MustCompile(`^(?:[ \t]*(?:$|[\r\n\x60]|\\n)|[ \t]+#)`)
)

// valuesIn finds the secrets that can be told by what stands before them.
func valuesIn(text string) (found []span) {
	add := func(pattern *regexp.Regexp, at int, fits func(string) bool) {
		if match := pattern.FindStringSubmatchIndex(text[at:min(at+longestValue, len(text))]); match != nil && fits(text[at+match[2]:at+match[3]]) {
			found = append(found, span{at + match[2], at + match[3]})
		}
	}
	isToken := func(value string) bool { return !readsAsWords(value) || hasDigit(value) && len(value) >= 12 }
	for at := 0; at < len(text); at++ {
		switch rest := text[at:]; {
		case rest[0]|0x20 == 'b' && len(rest) > 14 && (strings.EqualFold(rest[:7], "bearer ") || strings.EqualFold(rest[:6], "basic ")):
			add(scheme, at, isToken)
		case strings.HasPrefix(rest, "://"):
			add(login, at, isLiteral)
			add(webhook, at, isLiteral)
		case isSign(text, at):
			n := nameBefore(text, at)
			if strings.HasSuffix(n.letters, "authorization") {
				add(otherScheme, at, isToken)
			}
			if n.rank == ordinary {
				continue
			}
			if value, quoted := valueAfter(text, at, n); n.hides(text, at, value, quoted) {
				found, at = append(found, value), value.to-1
			}
		}
	}
	return found
}

// isSign is true of what stands between a name and its value: in an assignment, a sentence, a flag, a call or a tag.
func isSign(text string, at int) bool {
	before, rest := text[max(at-longestName, 0):at], text[at:]
	switch rest[0] {
	case '=', ':':
		return true
	case ' ':
		word := before[strings.LastIndexAny(before, " \t\n`")+1:]
		return strings.HasPrefix(rest, " is ") || strings.HasPrefix(word, "-") && flagName.MatchString(before)
	case ',':
		return strings.HasSuffix(before, `"`) != strings.HasSuffix(before, "'") && argumentName.MatchString(before)
	case '>':
		return before != "" && isAlnum(before[len(before)-1]) && tagName.MatchString(before)
	}
	return strings.HasPrefix(rest, "：") || strings.HasPrefix(rest, "是")
}

// valueAfter returns the value after a sign, which is quoted if something marks both its ends.
func valueAfter(text string, sign int, n name) (value span, quoted bool) {
	rest := text[sign:min(sign+longestValue, len(text))]
	if rest[0] == '>' {
		content, _, closed := strings.Cut(rest[1:], "</")
		if !closed {
			return span{sign, sign}, false
		}
		inner := strings.TrimPrefix(strings.TrimLeft(content, " \t\r\n"), "<![CDATA[")
		from := sign + 1 + len(content) - len(inner)
		return span{from, from + len(strings.TrimSuffix(strings.TrimSpace(inner), "]]>"))}, true
	}
	after := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(rest, ","), " is "), "=:：是> \t*\\")
	from := sign + len(rest) - len(after)
	if after == "" || strings.IndexByte("\"'`", after[0]) < 0 {
		return span{from, from + bareLength(after, n.isVariable(text, sign))}, false
	}
	// Inside JSON, the quotes themselves are escaped.
	escaped, end := text[from-1] == '\\', 1
	for end < len(after) && after[end] >= ' ' && (after[end] != after[0] || !escaped && after[end-1] == '\\') {
		end++
	}
	return span{from + 1, from + 1 + len(strings.TrimRight(strings.ToValidUTF8(after[1:end], ""), `\`))}, true
}

// bareLength goes on past a separator or a quote that is amid the value, since passwords have those too.
func bareLength(text string, variable bool) int {
	end := 0
	for ; end < len(text) && text[end] > ' ' && text[end] <= '~'; end++ {
		c, next := text[end], text[end+1:]
		if c == '\\' && (next == "" || strings.IndexByte(`nrt"'`, next[0]) >= 0) ||
			strings.IndexByte("\"'`", c) >= 0 && (next == "" || !isAlnum(next[0]) || end > 0 && strings.IndexByte("([", text[end-1]) >= 0) ||
			strings.IndexByte("&;,", c) >= 0 && !variable && nextField.MatchString(next) {
			break
		}
	}
	return len(strings.TrimRight(text[:end], ".)]}*&;,"))
}

// hides says whether what follows the name is a secret.
func (n name) hides(text string, sign int, at span, quoted bool) bool {
	value, variable := text[at.from:at.to], n.isVariable(text, sign)
	oneWord := !strings.Contains(value, " ")
	switch {
	case len(value) < 6 || !isLiteral(value) || !quoted && isCode(value, variable):
		return false
	case !quoted && (text[sign] == ',' || text[sign] == ' ' && value[0] == '-'):
		return false
	case !quoted && !variable && (n.rank != sure || text[sign-1] == ' ') && member.MatchString(value) && numbersIn(value) <= 2 && readsAsWords(value):
		return false
	case n.rank == likely:
		return len(value) >= 16 && hasDigit(value) && oneWord && (!slug.MatchString(value) || !readsAsWords(value))
	case n.rank == qualified:
		return len(value) >= 8 && oneWord && strings.Trim(value, "0123456789") != "" && (numbersIn(value) >= 2 || !readsAsWords(value) || variable)
	case variable || hasDigit(value) || !readsAsWords(value):
		return true
	case quoted:
		return oneWord && !names.MatchString(value) && (text[sign] != ',' || n.capitals) || n.isPassword() && n.capitals && text[sign] == '='
	}
	// A plain word counts where it is a line's whole setting, as in YAML.
	return text[sign] == ':' && (n.capitals || n.isPassword() && n.beginsLine && value == strings.ToLower(value)) &&
		lineEnd.MatchString(text[at.to:min(at.to+longestName, len(text))])
}
