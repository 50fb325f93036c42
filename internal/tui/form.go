package tui

import (
	"cmp"
	"math"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tui/draw"
)

// form is a card's questions. The runtime checks the answers.
type form struct {
	card   protocol.Pending
	stops  []stop
	at     int
	picked map[string][]string
	// lifted is how many lines the view is above the cursor's place, and away whether that hides the cursor.
	lifted, page int
	away         bool
	// sent is set from an answer until it is refused.
	sent   bool
	answer func(protocol.Decision)
}

// stop is a place for the cursor: a text, one option of a field, or a button.
type stop struct {
	of     *timeline.Field
	text   *field
	option timeline.Option
	button phrase
}

func (m *model) showForm(card protocol.Pending, back func()) {
	f := m.forms[card.ID]
	if f == nil {
		f = m.newForm(card)
		m.forms[card.ID] = f
	}
	m.dialog, f.answer = f, func(decision protocol.Decision) {
		if f.sent {
			return
		}
		f.sent, decision.ID = true, card.ID
		new(lane).run(m, func() step {
			err := m.Client.Approvals.Decide(decision)
			return func() {
				if f.sent = err == nil; err != nil {
					m.fail(err)
					f.goTo(fault.From(err).Values["name"])
				} else if m.dialog == f {
					m.dialog = nil
					back()
				}
			}
		})
	}
}

// goTo moves to the field that a fault names, if it names one.
func (f *form) goTo(title string) {
	if at := slices.IndexFunc(f.stops, func(s stop) bool { return s.of != nil && s.of.Title == title }); at >= 0 {
		f.at = at
	}
}

func (m *model) optionsOf(one timeline.Field) []timeline.Option {
	if one.Type == timeline.SwitchField {
		return []timeline.Option{{Value: "true", Name: m.say(yes)}, {Value: "false", Name: m.say(no)}}
	}
	return one.Options
}

func (m *model) newForm(card protocol.Pending) *form {
	f := &form{card: card, picked: map[string][]string{}, lifted: math.MaxInt32}
	for _, one := range card.Card.Form.Fields {
		one.Options = m.optionsOf(one)
		for _, option := range one.Options {
			f.stops, f.picked[one.Name] = append(f.stops, stop{of: &one, option: option}), slices.Clone(one.Default)
		}
		if len(one.Options) == 0 {
			f.stops = append(f.stops, stop{of: &one, text: newField(strings.Join(one.Default, ""))})
		}
	}
	f.stops = append(f.stops, stop{button: submit}, stop{button: declineForm})
	return f
}

// scroll reports whether a key was for reading a long message.
func (f *form) scroll(name string) bool {
	by := map[string]int{"pgup": f.page, "pgdown": -f.page}[name]
	if name == "up" && (f.at == 0 || f.away) {
		by = 1
	} else if name == "down" && f.away {
		by = -1
	}
	if f.lifted += by; by == 0 {
		f.lifted = 0
	}
	return by != 0 || f.away && (name == "enter" || name == "space") // which pick nothing unseen
}

func (f *form) press(_ *model, key tea.KeyPressMsg) {
	if f.scroll(key.String()) {
		return
	}
	switch here, name := f.stops[f.at], key.String(); {
	case name == "up" || name == "shift+tab":
		f.at = max(f.at-1, 0)
	case name == "down":
		f.at = min(f.at+1, len(f.stops)-1)
	case name == "enter" && here.button == submit:
		f.answer(protocol.Decision{Allow: true, Values: f.values()})
	case name == "enter" && here.button == declineForm:
		f.answer(protocol.Decision{})
	case name == "tab" || name == "enter":
		// Passing through a field that need not be answered picks nothing.
		if name == "enter" && here.text == nil && here.of.Type != timeline.AnyOfField && (here.of.Required || here.option != here.of.Options[0]) {
			f.picked[here.of.Name] = []string{here.option.Value}
		}
		for f.at = min(f.at+1, len(f.stops)-1); here.of != nil && f.stops[f.at].of == here.of; {
			f.at++
		}
	case here.text != nil:
		here.text.take(key)
	case name == "space" && here.of != nil:
		f.toggle(here)
	}
}

func (f *form) toggle(here stop) {
	picked := f.picked[here.of.Name]
	if at := slices.Index(picked, here.option.Value); at >= 0 {
		picked = slices.Delete(picked, at, at+1)
	} else if picked = append(picked, here.option.Value); here.of.Type != timeline.AnyOfField {
		picked = picked[len(picked)-1:]
	}
	f.picked[here.of.Name] = picked
}

func (f *form) values() map[string][]string {
	values := map[string][]string{}
	for _, s := range f.stops {
		if s.text != nil && s.text.text() != "" {
			values[s.of.Name] = []string{s.text.text()}
		} else if s.text == nil && s.of != nil && len(f.picked[s.of.Name]) > 0 {
			values[s.of.Name] = slices.Clone(f.picked[s.of.Name])
		}
	}
	return values
}

func (f *form) paste(_ *model, text string) {
	if here := f.stops[f.at]; here.text != nil {
		here.text.take(text)
	}
}

func (f *form) view(m *model, width, height int) (lines []draw.Line, cursor *tea.Position) {
	width = min(width, widest)
	lines = slices.Concat([]draw.Line{nil}, m.cardTitle(f.card), []draw.Line{nil}, draw.Wrap(width, draw.Plain.Of(f.card.Card.Form.Message)))
	var marked int
	for i, s := range f.stops {
		if i == 0 || s.of != f.stops[i-1].of {
			lines = append(append(lines, nil), m.fieldHeading(s.of, width)...)
		}
		pointer := draw.Plain.Of("  ")
		if i == f.at {
			pointer, marked = m.theme.Accent.Of("▌ "), len(lines)
		}
		switch {
		case s.text != nil:
			line, x := s.text.line(m.theme.Accent.Of(pointer.Text+"› "), width)
			if lines = append(lines, line); i == f.at {
				cursor = &tea.Position{X: x, Y: marked}
			}
		case s.of != nil:
			box := map[bool][2]string{false: {"( ) ", "(•) "}, true: {"[ ] ", "[x] "}}[s.of.Type == timeline.AnyOfField]
			if pointer.Text += box[0]; slices.Contains(f.picked[s.of.Name], s.option.Value) {
				pointer.Text = strings.Replace(pointer.Text, box[0], box[1], 1)
			}
			label := draw.Wrap(width-6, draw.Plain.Of(cmp.Or(s.option.Name, s.option.Value)), m.theme.Muted.Of("  "+s.option.Description))
			lines = append(lines, draw.Indent(label, pointer, draw.Plain.Of("      "))...)
		default:
			lines = append(lines, draw.Line{pointer, map[bool]draw.Style{true: draw.Reverse}[i == f.at].Of("[ " + m.say(s.button) + " ]")})
		}
	}
	top := max(0, min(marked-height/2, len(lines)-height))
	f.lifted, f.page = max(0, min(f.lifted, top)), max(1, height-1)
	if top -= f.lifted; marked >= top+height {
		cursor = nil
	}
	if f.away = marked >= top+height; cursor != nil {
		cursor.Y -= top
	}
	return lines[top:], cursor
}

func (m *model) fieldHeading(of *timeline.Field, width int) []draw.Line {
	if of == nil {
		return nil
	}
	heading := draw.Line{draw.Bold.Of(of.Title)}
	if of.Required {
		heading = append(heading, m.theme.Warning.Of(" *"))
	}
	return draw.Wrap(width, append(heading, m.theme.Muted.Of(" "+strings.TrimSpace(of.Description+" "+of.Format)))...)
}

func (*form) hint(m *model) string { return m.say(formHint) }
