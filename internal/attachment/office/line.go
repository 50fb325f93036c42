package office

import (
	"strings"
	"unicode"
)

// look is the formatting that changes what text means: 10⁶ is not 106.
type look struct {
	struck, raised, lowered bool
	target                  string
}

// line gathers the runs of a paragraph, and marks neighbours of one look once.
type line struct {
	*reading
	done, run []byte
	look      look
}

func (l *line) write(text string, as look) {
	if text = printable(text); text == "" {
		return
	}
	if as != l.look {
		l.endRun()
		l.look = as
	}
	l.run = append(l.run, l.content(text)...)
}

// insert adds Markdown that has been charged for.
func (l *line) insert(markdown string) {
	l.endRun()
	l.done = append(l.done, markdown...)
}

// position is a place for linkFrom.
func (l *line) position() int {
	l.endRun()
	return len(l.done)
}

func (l *line) linkFrom(position int, target string) {
	if target != "" && position < l.position() {
		l.produce(len(target))
		l.done = append(l.done[:position], link(string(l.done[position:]), target)...)
	}
}

// take returns the paragraph and starts the next.
func (l *line) take() string {
	l.endRun()
	text := string(l.done)
	l.done = l.done[:0]
	return text
}

func (l *line) endRun() {
	text := string(l.run)
	l.run = l.run[:0]
	if core := strings.TrimSpace(text); core != "" && l.look != (look{}) {
		before, after, _ := strings.Cut(text, core)
		if l.look.raised {
			core = "<sup>" + core + "</sup>"
		} else if l.look.lowered {
			core = "<sub>" + core + "</sub>"
		}
		if l.look.struck {
			core = "~~" + core + "~~"
		}
		l.produce(len(l.look.target))
		text = before + link(core, l.look.target) + after
	}
	l.done = append(l.done, text...)
}

// printable makes every kind of line break "\n", and drops other controls and soft hyphens.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\r', r == '\v':
			return '\n'
		case r == '\u00ad', r != '\t' && unicode.IsControl(r):
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
