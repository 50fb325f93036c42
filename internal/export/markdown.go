package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"parley/internal/prose"
	"parley/internal/timeline"
)

// Markdown writes a file in which no text runs into the next, is taken for HTML, loads a picture or links to a script.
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
		text = prose.Fenced(text)
	}
	p.block(text)
}

func (p markdownPage) prose(text string) { p.block(prose.Contained(text)) }

func (p markdownPage) reasoning(label, text string) {
	text = strings.NewReplacer("\r\n", "\n> ", "\r", "\n> ", "\n", "\n> ").Replace(strings.TrimRight(prose.Contained(text), "\r\n"))
	p.block("> **" + label + "**\n>\n> " + text)
}

func (p markdownPage) call(label string, parts []string) {
	p.block("**" + inline(label) + "**")
	for _, part := range parts {
		p.block(prose.Fenced(part))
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

func (p markdownPage) file(f File, w words) error {
	p.note(w.attachment + f.Name)
	return nil
}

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
