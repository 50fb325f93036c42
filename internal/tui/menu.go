package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/internal/protocol"
	"parley/internal/tui/draw"
)

// choice is a row of a menu, or a suggestion.
type choice struct {
	// id keeps the mark on it when the rows are loaded again.
	id                  string
	mark                draw.Span
	label, detail, note string
	current             bool
	// run closes the menu first, and keys leave it open.
	run  func()
	keys map[string]func()
}

// menu is a list to pick from, which typing narrows.
type menu struct {
	title, help, empty phrase
	// filter is nil for a menu whose letters are its rows' keys.
	filter *field
	// source gives the rows for a filter, at once or later. With more set it is to give further ones too.
	source func(filter string, more bool, show func([]choice))
	// follows are the events after which it is loaded again.
	follows []protocol.EventType
	keys    map[string]func()

	choices []choice
	// asked and shown count the loads. While they differ, entered is an Enter that waits for the rows.
	asked, shown int
	entered      bool
	at, top      int
	// page is how many rows fit below the first heading lines.
	page, heading int
}

func (m *model) showMenu(title phrase, choices []choice) {
	list := &menu{title: title, filter: newField(""), source: func(filter string, _ bool, show func([]choice)) { show(matching(choices, filter)) }}
	m.openMenu(list)
	list.at = max(0, slices.IndexFunc(choices, func(c choice) bool { return c.current }))
}

func (m *model) openMenu(list *menu) {
	m.dialog = list
	list.load(m)
}

// matching returns those that have each word, the ones that begin with the filter first.
func matching(choices []choice, filter string) (kept []choice) {
	filter = strings.ToLower(strings.TrimSpace(filter))
	for _, c := range choices {
		text := strings.ToLower(c.label + " " + c.detail + " " + c.note)
		if !slices.ContainsFunc(strings.Fields(filter), func(word string) bool { return !strings.Contains(text, word) }) {
			kept = append(kept, c)
		}
	}
	rank := func(c choice) int {
		if strings.HasPrefix(strings.ToLower(strings.TrimLeft(c.label, "/$")), filter) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(kept, func(a, b choice) int { return cmp.Compare(rank(a), rank(b)) })
	return kept
}

func (l *menu) load(m *model) { l.read(m, false) }

func (l *menu) read(m *model, more bool) {
	l.asked++
	asked, filter := l.asked, ""
	if l.filter != nil {
		filter = l.filter.text()
	}
	l.source(filter, more, func(choices []choice) {
		if asked != l.asked || m.dialog != l {
			return
		}
		marked := l.marked().id
		if at := slices.IndexFunc(choices, func(c choice) bool { return c.id == marked }); at >= 0 && marked != "" {
			l.at = at
		}
		if l.choices, l.shown, l.at = choices, asked, max(0, min(l.at, len(choices)-1)); l.entered {
			l.enter(m)
		}
	})
}

func (l *menu) marked() choice {
	if l.at < len(l.choices) {
		return l.choices[l.at]
	}
	return choice{}
}

func (l *menu) enter(m *model) {
	if l.entered = l.shown != l.asked; !l.entered && l.marked().run != nil {
		m.dialog = nil
		l.marked().run()
	}
}

func (l *menu) press(m *model, key tea.KeyPressMsg) {
	name := key.String()
	by := map[string]int{"up": -1, "ctrl+p": -1, "down": 1, "ctrl+n": 1, "pgup": -l.page, "pgdown": l.page}[name]
	switch {
	case l.marked().keys[name] != nil:
		l.marked().keys[name]()
	case l.keys[name] != nil:
		l.keys[name]()
	case name == "enter":
		l.enter(m)
	case by != 0:
		if l.at = max(0, min(l.at+by, len(l.choices)-1)); by > 0 && l.at+l.page >= len(l.choices) && l.shown == l.asked {
			l.read(m, true)
		}
	default:
		l.narrow(m, key)
	}
}

func (l *menu) click(m *model, y int) {
	if row := y - l.heading; row >= 0 && row < l.page && l.top+row < len(l.choices) {
		l.at = l.top + row
		l.enter(m)
	}
}

func (l *menu) paste(m *model, text string) { l.narrow(m, text) }

func (l *menu) narrow(m *model, typed tea.Msg) {
	if l.filter != nil && l.filter.take(typed) {
		l.restart(m)
	}
}

// restart loads the rows with the mark on the first.
func (l *menu) restart(m *model) {
	if l.at = 0; len(l.choices) > 0 {
		l.choices[0].id = ""
	}
	l.load(m)
}

func (l *menu) view(m *model, width, height int) (lines []draw.Line, cursor *tea.Position) {
	width = min(width, widest)
	if lines = []draw.Line{nil, {draw.Bold.Of(m.say(l.title))}}; l.filter != nil {
		line, x := l.filter.line(m.theme.Accent.Of("› "), width)
		lines, cursor = append(lines, line), &tea.Position{X: x, Y: 2}
	}
	if lines = append(lines, nil); len(l.choices) == 0 && l.shown > 0 {
		return append(lines, draw.Wrap(width, m.theme.Muted.Of(m.say(cmp.Or(l.empty, noMatch))))...), cursor
	}
	l.page, l.heading = max(1, height-len(lines)), len(lines)
	l.top = max(min(l.top, l.at), l.at-l.page+1)
	return append(lines, m.choiceLines(l.choices[l.top:min(l.top+l.page, len(l.choices))], l.at-l.top, width)...), cursor
}

func (l *menu) hint(m *model) string { return m.say(cmp.Or(l.help, menuHint)) }

func (m *model) choiceLines(choices []choice, marked, width int) (lines []draw.Line) {
	column := 0
	for _, c := range choices {
		if c.detail != "" {
			column = max(column, min(draw.Line{c.mark, draw.Plain.Of(start(c.label))}.Width(), width/3))
		}
	}
	for i, c := range choices {
		pointer, style, ground := draw.Plain.Of("  "), draw.Plain, draw.Plain
		if i == marked {
			pointer, style, ground = m.theme.Accent.Of("▌ "), draw.Bold, m.theme.Panel
		}
		left, right := draw.Line{c.mark, style.Of(start(c.label))}, draw.Line{m.theme.Muted.Of(c.note + " ")}
		if c.detail != "" {
			left = append(left.Fit(width/2).Pad(column, draw.Plain), m.theme.Muted.Of("  "+start(c.detail)))
		}
		if c.current {
			right = append(right, m.theme.Accent.Of("✓ "))
		}
		lines = append(lines, draw.Apart(append(draw.Line{pointer}, left...), right, width).With(ground))
	}
	return lines
}
