package prose

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// mostRounds bounds escaping, which can change what is code and so call for more.
const mostRounds = 4

var (
	safeAutolink = regexp.MustCompile(`^<(?:(?i:https?://|mailto:)[^\s<>]*|[\w.+-]+@[\w.-]+)>`)
	footnote     = regexp.MustCompile(`\[\^[^\[\]\s]+\]:`)
	safeAddress  = regexp.MustCompile(`^[ \t]*<?(?i:https?://|mailto:)`)
	// An entity or a backslash may spell a scheme, and browsers skip the control characters in one.
	anyScheme = regexp.MustCompile(`^[\x00-\x20<>\pZ\x{feff}]*(?://|[A-Za-z0-9+.\x00-\x09\x0b\x0c\x0e-\x1f-]*[:&\\])`)
)

// Contained returns a model's Markdown with its HTML, pictures and unsafe links escaped, and with its last fence closed.
func Contained(prose string) string {
	if !strings.ContainsAny(prose, "<!`~]") {
		return prose
	} else if Tangled(prose) {
		return Fenced(prose)
	}
	escaped := prose
	for range mostRounds {
		// Only a fence that is still open takes in what follows an empty line.
		source := []byte(escaped + "\n\n.")
		document := commonProse().Parser().Parse(text.NewReader(source))
		if next := escapeOutsideCode(source, len(escaped), document); next != escaped {
			escaped = next
		} else if open := document.LastChild(); open.Kind() == ast.KindFencedCodeBlock {
			fence := bytes.TrimLeft(source[open.Pos():], " ")
			return strings.TrimRight(escaped, "\r\n") + "\n" + string(fence[:len(fence)-len(bytes.TrimLeft(fence, string(fence[:1])))])
		} else {
			return escaped
		}
	}
	return Fenced(prose)
}

// escapeOutsideCode spares only what is code with tables and without, since viewers differ in what else they show.
func escapeOutsideCode(source []byte, length int, document ast.Node) string {
	var out strings.Builder
	var code, plainCode []bool
	for at := range length {
		if opensMarkup(source, at) || opensUnsafeAddress(source, at) {
			if code == nil {
				code, plainCode = codeIn(source, document), codeIn(source, plainProse().Parse(text.NewReader(source)))
			}
			if !code[at] || !plainCode[at] {
				out.WriteByte('\\')
			}
		}
		out.WriteByte(source[at])
	}
	return out.String()
}

func codeIn(source []byte, document ast.Node) []bool {
	code := make([]bool, len(source))
	mark := func(segment text.Segment) {
		for at := segment.Start; at < segment.Stop; at++ {
			code[at] = true
		}
	}
	// To a viewer that knows footnotes, what is indented after one is more of its text.
	footnotes := footnote.Match(source)
	for _, node := range descendants(document) {
		if words, ok := node.(*ast.Text); ok && node.Parent().Kind() == ast.KindCodeSpan {
			mark(words.Segment)
		} else if node.Kind() == ast.KindFencedCodeBlock || node.Kind() == ast.KindCodeBlock && !footnotes {
			for i := range node.Lines().Len() {
				mark(node.Lines().At(i))
			}
		}
	}
	return code
}

// opensMarkup is true where a tag or a picture begins.
func opensMarkup(source []byte, at int) bool {
	if source[at] != '<' && source[at] != '!' {
		return false
	}
	next, backslashes := source[at+1], at-len(bytes.TrimRight(source[:at], `\`))
	if source[at] == '!' {
		return backslashes%2 == 0 && next == '['
	}
	return backslashes%2 == 0 && (next == '/' || next == '!' || next == '?' || next|0x20 >= 'a' && next|0x20 <= 'z') && !safeAutolink.Match(source[at:])
}

// opensUnsafeAddress is true at the mark that joins a link's or a definition's label to an address which may not be a link.
func opensUnsafeAddress(source []byte, at int) bool {
	return (source[at] == '(' || source[at] == ':') && at > 0 && source[at-1] == ']' && anyScheme.Match(source[at+1:]) && !safeAddress.Match(source[at+1:])
}

// Fenced makes text a block of code, whatever it holds.
func Fenced(text string) string {
	longest, run := 2, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "\n" + strings.TrimRight(text, "\r\n") + "\n" + fence
}
