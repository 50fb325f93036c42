package office

import "strings"

// flow joins blocks of Markdown. It passes over blank ones.
type flow struct {
	text   strings.Builder
	inList bool
	// indents holds the levels of the open list items, so that a list which
	// starts deep is not indented into a code block.
	indents []int
}

func (f *flow) String() string { return f.text.String() }

func (f *flow) block(text string) { f.write(strings.TrimSpace(text), false) }

func (f *flow) heading(level int, text string) {
	if text = oneLine(text); text != "" {
		f.block(strings.Repeat("#", min(level, 6)) + " " + text)
	}
}

func (f *flow) item(level int, label, text string) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	for len(f.indents) > 0 && (!f.inList || f.indents[len(f.indents)-1] >= level) {
		f.indents = f.indents[:len(f.indents)-1]
	}
	indent := strings.Repeat("    ", len(f.indents))
	f.indents = append(f.indents, level)
	f.write(indent+label+" "+strings.ReplaceAll(text, "\n", "\n  "+indent), true)
}

// labelled writes text that stands apart from the body, such as a header.
func (f *flow) labelled(label, text string) {
	if text = strings.TrimSpace(text); text != "" {
		f.block("**" + label + ":**\n" + text)
	}
}

func (f *flow) write(text string, isItem bool) {
	switch {
	case text == "":
		return
	case isItem && f.inList:
		f.text.WriteString("\n")
	case f.text.Len() > 0:
		f.text.WriteString("\n\n")
	}
	f.text.WriteString(text)
	f.inList = isItem
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// mark stands for something that is not running text.
func mark(kind, detail string) string {
	if detail = oneLine(detail); detail != "" {
		return "[" + kind + ": " + detail + "]"
	}
	return "[" + kind + "]"
}

// link keeps the spaces around text outside the brackets.
func link(text, target string) string {
	label := strings.TrimSpace(text)
	if label == "" || target == "" || label == strings.TrimPrefix(target, "mailto:") || label == strings.TrimSuffix(target, "/") {
		return text
	}
	before, after, _ := strings.Cut(text, label)
	if strings.ContainsAny(target, " ()") {
		target = "<" + target + ">"
	}
	return before + "[" + label + "](" + oneLine(target) + ")" + after
}
