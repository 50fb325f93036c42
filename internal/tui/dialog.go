package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"parley/internal/protocol"
	"parley/internal/terminal"
	"parley/internal/tui/draw"
)

// dialog takes the place of the timeline and the composer, and gets the keys. Esc closes any.
type dialog interface {
	press(m *model, key tea.KeyPressMsg)
	paste(m *model, text string)
	view(m *model, width, height int) (lines []draw.Line, cursor *tea.Position)
	hint(m *model) string
}

func (m *model) refreshDialog(after protocol.EventType) {
	if list, open := m.dialog.(*menu); open && (after == protocol.Missed || slices.Contains(list.follows, after)) {
		list.load(m)
	}
}

// field is one line of text to edit.
type field struct{ input textinput.Model }

func newField(text string) *field {
	f := &field{textinput.New()}
	f.input.KeyMap.Paste.SetEnabled(false)
	f.input.SetVirtualCursor(false)
	f.input.SetValue(text)
	f.input.Focus()
	return f
}

func (f *field) text() string { return f.input.Value() }

// take is for a key or a paste, and reports whether the text has changed.
func (f *field) take(message tea.Msg) bool {
	if pasted, is := message.(string); is {
		message = tea.PasteMsg{Content: terminal.Line(pasted)}
	}
	before := f.text()
	f.input, _ = f.input.Update(message)
	return f.text() != before
}

// line returns as much as fits around the cursor, and the cursor's cell.
func (f *field) line(prompt draw.Span, width int) (draw.Line, int) {
	runes := []rune(f.text())
	at := f.input.Position()
	before := draw.Line{prompt, {}}
	for from := max(0, at-width); from <= at; from++ {
		if before[1].Text = string(runes[from:at]); before.Width() < width-1 {
			break
		}
	}
	return append(before, draw.Plain.Of(string(runes[at:]))).Fit(width), before.Width()
}

// question asks for one line.
type question struct {
	title  phrase
	answer *field
	use    func(string)
}

func (m *model) ask(title phrase, text string, use func(string)) {
	m.dialog = &question{title, newField(text), use}
}

func (q *question) press(m *model, key tea.KeyPressMsg) {
	if key.String() == "enter" {
		m.dialog = nil
		q.use(strings.TrimSpace(q.answer.text()))
	} else {
		q.answer.take(key)
	}
}

func (q *question) paste(_ *model, text string) { q.answer.take(text) }

func (q *question) view(m *model, width, _ int) ([]draw.Line, *tea.Position) {
	line, x := q.answer.line(m.theme.Accent.Of("› "), width)
	return []draw.Line{nil, {draw.Bold.Of(m.say(q.title))}, line}, &tea.Position{X: x, Y: 2}
}

func (q *question) hint(m *model) string { return m.say(questionHint) }

// pager shows lines that may not fit, above some that always do.
type pager struct {
	body   func(width int) []draw.Line
	foot   func(width int) []draw.Line
	keys   map[string]func()
	card   string
	top    int
	page   int
	lines  []draw.Line
	looked look
}

func (p *pager) press(_ *model, key tea.KeyPressMsg) {
	if act := p.keys[key.String()]; act != nil {
		act()
	}
	p.top += map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -p.page, "pgdown": p.page, "space": p.page, "home": -p.top, "end": len(p.lines)}[key.String()]
}

func (*pager) paste(*model, string) {}

func (p *pager) view(m *model, width, height int) ([]draw.Line, *tea.Position) {
	if now := (look{width: width, theme: m.theme}); now != p.looked {
		if p.lines, p.looked = p.body(width), now; height > leastHeight {
			p.lines = append([]draw.Line{nil}, p.lines...)
		}
	}
	var foot []draw.Line
	if p.foot != nil {
		foot = p.foot(width)
	}
	p.page = max(1, height-len(foot)-1)
	p.top = max(0, min(p.top, len(p.lines)-p.page))
	shown := p.lines[p.top:min(p.top+p.page, len(p.lines))]
	var more draw.Line
	if left := len(p.lines) - p.top - p.page; left > 0 {
		more = draw.Line{m.theme.Warning.Of(m.say(linesBelow, left))}
	}
	return slices.Concat(shown, []draw.Line{more}, foot), nil
}

func (*pager) hint(m *model) string { return m.say(pagerHint) }
