// Package draw turns text into styled lines of a given width. Every span passes
// through terminal.Harmless as it is laid out, so no caller can forget to.
package draw

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"parley/internal/terminal"
)

// Style is the parameters of an SGR sequence, each after a semicolon. Styles add up.
type Style string

// The styles that need no colour.
const (
	Plain     Style = ""
	Bold      Style = ";1"
	Italic    Style = ";3"
	Underline Style = ";4"
	Reverse   Style = ";7"
	Struck    Style = ";9"
)

// Span is text in one style.
type Span struct {
	Text  string
	Style Style
}

// Of returns text in the style.
func (s Style) Of(text string) Span { return Span{text, s} }

// Line is spans side by side.
type Line []Span

const tab = "    "

func shown(text string) string { return strings.ReplaceAll(terminal.Harmless(text), "\t", tab) }

// Width counts cells.
func (l Line) Width() (cells int) {
	for _, span := range l {
		cells += ansi.StringWidth(oneLine(span.Text))
	}
	return cells
}

func oneLine(text string) string { return strings.ReplaceAll(shown(text), "\n", " ") }

// String is what to send to the terminal. It leaves no style on.
func (l Line) String() string {
	var out strings.Builder
	for _, span := range l {
		if span.Style == Plain || span.Text == "" {
			out.WriteString(oneLine(span.Text))
		} else {
			out.WriteString("\x1b[" + string(span.Style[1:]) + "m" + oneLine(span.Text) + ansi.ResetStyle)
		}
	}
	return out.String()
}

// Fit cuts the line to a width, with an ellipsis.
func (l Line) Fit(width int) Line {
	if l.Width() <= width {
		return l
	}
	var cut Line
	for _, span := range l {
		text := oneLine(span.Text)
		cells := ansi.StringWidth(text)
		if cells >= width {
			return append(cut, span.Style.Of(ansi.Truncate(text+" ", max(width, 0), "…")))
		}
		cut, width = append(cut, span), width-cells
	}
	return cut
}

// Pad fills the line with spaces of a style, up to a width.
func (l Line) Pad(width int, style Style) Line {
	return append(l[:len(l):len(l)], style.Of(strings.Repeat(" ", max(0, width-l.Width()))))
}

// With adds a style to every span, under the span's own.
func (l Line) With(style Style) Line {
	styled := make(Line, len(l))
	for i, span := range l {
		styled[i] = Span{span.Text, style + span.Style}
	}
	return styled
}

// Apart puts right at the far end of a width, and cuts left to make room.
func Apart(left, right Line, width int) Line {
	right = right.Fit(width * 2 / 3)
	room := width - right.Width()
	return append(left.Fit(room-1).Pad(room, Plain), right...)
}

// Indent puts first before the first line, and rest before the others.
func Indent(lines []Line, first, rest Span) []Line {
	indented := make([]Line, len(lines))
	for i, line := range lines {
		indented[i], first = append(Line{first}, line...), rest
	}
	return indented
}

// Wrap breaks prose where Unicode allows, which in Chinese is between most characters.
func Wrap(width int, spans ...Span) []Line {
	f := flow{width: max(width, 2)}
	text := f.take(spans)
	for state := -1; text != ""; {
		var word string
		word, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		body := strings.TrimRight(word, " \n")
		if cells := ansi.StringWidth(body); f.used+cells > f.width && cells <= f.width && f.used > 0 {
			f.breakLine()
		}
		f.fill(body)
		for _, r := range word[len(body):] {
			f.space(r)
		}
	}
	return f.finish()
}

// Fold breaks code at the edge, and keeps every space.
func Fold(width int, spans ...Span) []Line {
	f := flow{width: max(width, 2)}
	for line := range strings.Lines(f.take(spans)) {
		body, ends := strings.CutSuffix(line, "\n")
		if f.fill(body); ends {
			f.space('\n')
		}
	}
	return f.finish()
}

// flow deals the bytes of some spans out to lines.
type flow struct {
	width, used int
	spans       []Span
	line        Line
	lines       []Line
	// pending counts the bytes that belong on the line and have not been moved there.
	pending int
}

// take joins spans of one style, and moves any end of a span that would part an emoji or an accent.
func (f *flow) take(spans []Span) string {
	var joined strings.Builder
	ends := make([]int, len(spans))
	for i, span := range spans {
		joined.WriteString(shown(span.Text))
		ends[i] = joined.Len()
	}
	text, start, at := joined.String(), 0, 0
	for i, span := range spans {
		for at < ends[i] {
			cluster, _ := firstCluster(text[at:])
			at += len(cluster)
		}
		if at > start && (i+1 == len(spans) || spans[i+1].Style != span.Style) {
			f.spans, start = append(f.spans, span.Style.Of(text[start:at])), at
		}
	}
	return text
}

// firstCluster spares most of a reply the Unicode tables.
func firstCluster(text string) (cluster string, cells int) {
	if text[0] >= ' ' && text[0] <= '~' && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return text[:1], 1
	}
	return ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
}

func (f *flow) fill(text string) {
	for text != "" {
		cluster, cells := firstCluster(text)
		if f.used+cells > f.width {
			f.breakLine()
		}
		f.pending, f.used, text = f.pending+len(cluster), f.used+cells, text[len(cluster):]
	}
}

func (f *flow) space(r rune) {
	if r == ' ' && f.used < f.width {
		f.pending, f.used = f.pending+1, f.used+1
		return
	}
	f.line = append(f.line, f.next(f.pending)...)
	f.pending = 0
	if f.next(1); r == '\n' {
		f.breakLine()
	}
}

func (f *flow) next(bytes int) (taken Line) {
	for bytes > 0 {
		first := &f.spans[0]
		n := min(bytes, len(first.Text))
		taken, bytes = append(taken, first.Style.Of(first.Text[:n])), bytes-n
		if first.Text = first.Text[n:]; first.Text == "" {
			f.spans = f.spans[1:]
		}
	}
	return taken
}

func (f *flow) breakLine() {
	f.lines = append(f.lines, append(f.line, f.next(f.pending)...))
	f.line, f.used, f.pending = nil, 0, 0
}

func (f *flow) finish() []Line {
	if f.pending > 0 || len(f.line) > 0 {
		f.breakLine()
	}
	return f.lines
}
