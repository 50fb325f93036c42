package export

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"parley/internal/timeline"
)

// Markdown writes a file in which no text runs into the next, is taken for HTML, or loads a picture.
func Markdown(to io.Writer, d Document) error {
	p := markdownPage{bufio.NewWriter(to)}
	fmt.Fprintf(p.out, "# %s\n", inline(d.Title))
	if err := d.layOut(p); err != nil {
		return err
	}
	return p.out.Flush()
}

type markdownPage struct{ out *bufio.Writer }

func (p markdownPage) block(text string) {
	fmt.Fprintf(p.out, "\n%s\n", strings.TrimRight(text, "\r\n"))
}

func (p markdownPage) failure() error {
	_, err := p.out.Write(nil)
	return err
}

func (p markdownPage) speaker(name, detail string, _ bool) {
	if p.block("## " + inline(name)); detail != "" {
		p.block("*" + detail + "*")
	}
}

// message is fenced where Markdown would read something into it, since the user wrote plain text.
func (p markdownPage) message(text string) {
	if strings.ContainsAny(text, "\\`*<[#|~") || strings.Contains(text, "__") || strings.Contains(text, "\n=") || strings.Contains(text, "\n--") {
		text = fenced(text)
	}
	p.block(text)
}

func (p markdownPage) prose(text string) { p.block(contained(text)) }

func (p markdownPage) reasoning(label, text string) {
	text = strings.NewReplacer("\r\n", "\n> ", "\r", "\n> ", "\n", "\n> ").Replace(strings.TrimRight(contained(text), "\r\n"))
	p.block("> **" + label + "**\n>\n> " + text)
}

func (p markdownPage) call(label string, parts []string) {
	p.block("**" + inline(label) + "**")
	for _, part := range parts {
		p.block(fenced(part))
	}
}

func (p markdownPage) steps(steps []timeline.Step) {
	var list strings.Builder
	for _, step := range steps {
		mark := ' '
		if step.State == timeline.StepDone {
			mark = 'x'
		}
		fmt.Fprintf(&list, "- [%c] %s\n", mark, inline(step.Text))
	}
	p.block(list.String())
}

func (p markdownPage) links(links []timeline.Link) {
	var list strings.Builder
	address := strings.NewReplacer("<", "%3C", ">", "%3E", "\\", "%5C", "\n", "", "\r", "")
	for i, link := range links {
		fmt.Fprintf(&list, "%d. [%s](<%s>)\n", i+1, inline(cmp.Or(link.Title, link.URL)), address.Replace(link.URL))
	}
	p.block(list.String())
}

func (p markdownPage) note(text string) { p.block("> " + inline(text)) }

func (markdownPage) pictures(string, func() []picture) bool { return false }

// inline makes any text one line that says just that. An underscore inside a word means nothing, and stays bare.
func inline(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	inWord := func(at int) bool {
		return at >= 0 && at < len(runes) && (unicode.IsLetter(runes[at]) || unicode.IsDigit(runes[at]))
	}
	var line strings.Builder
	for at, r := range runes {
		if strings.ContainsRune("\\`*<[]#~&", r) || r == '_' && (!inWord(at-1) || !inWord(at+1)) {
			line.WriteByte('\\')
		}
		line.WriteRune(r)
	}
	return line.String()
}

func fenced(text string) string {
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

// contained returns a model's Markdown with its HTML and pictures escaped, and with its last fence closed.
func contained(prose string) string {
	if !strings.ContainsAny(prose, "<!`~") {
		return prose
	} else if tangled(prose) {
		return fenced(prose)
	}
	// Only a fence that is still open takes in what follows an empty line.
	source := []byte(prose + "\n\n.")
	document := commonProse().Parser().Parse(text.NewReader(source))
	escape := map[int]bool{}
	for _, node := range descendants(document) {
		if node.Kind() == ast.KindImage {
			escape[node.Pos()] = true
		} else if words, ok := node.(*ast.Text); ok && node.Parent().Kind() != ast.KindCodeSpan {
			for at := words.Segment.Start; at < words.Segment.Stop; at++ {
				if opensMarkup(source, at) {
					escape[at] = true
				}
			}
		}
	}
	var out strings.Builder
	for at := range len(prose) {
		if escape[at] {
			out.WriteByte('\\')
		}
		out.WriteByte(prose[at])
	}
	if open := document.LastChild(); open.Kind() == ast.KindFencedCodeBlock {
		fence := bytes.TrimLeft(source[open.Pos():], " ")
		return strings.TrimRight(out.String(), "\r\n") + "\n" + string(fence[:len(fence)-len(bytes.TrimLeft(fence, string(fence[:1])))])
	}
	return out.String()
}

// opensMarkup is true where a tag begins, or a picture whose address another message may define.
func opensMarkup(source []byte, at int) bool {
	if source[at] != '<' && source[at] != '!' {
		return false
	}
	next, backslashes := source[at+1], at-len(bytes.TrimRight(source[:at], `\`))
	if source[at] == '!' {
		return backslashes%2 == 0 && next == '['
	}
	return backslashes%2 == 0 && (next == '/' || next == '!' || next == '?' || next|0x20 >= 'a' && next|0x20 <= 'z')
}
