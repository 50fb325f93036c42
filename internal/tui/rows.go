package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"parley/internal/timeline"
	"parley/internal/tui/draw"
)

// look is what a row's lines depend on, besides the row.
type look struct {
	width int
	theme draw.Theme
	live  bool
}

// widest keeps prose readable on a wide terminal.
const widest = 120

func (m *model) linesOf(r *row) []draw.Line {
	t := m.thread
	now := look{width: min(m.width, widest) - 2, theme: m.theme}
	turn := t.turns[r.at.Position]
	if r.at.Seq == endOfTurn {
		return m.turnLines(turn, now.width)
	}
	if r.item.Kind == timeline.Reasoning && turn.Status == timeline.Running {
		now.live = r == t.rows[len(t.rows)-2]
	}
	if r.lines == nil || r.drawnFor != now {
		r.lines, r.drawnFor = append([]draw.Line{}, m.itemLines(r, now)...), now
	}
	return r.lines
}

// isStep is true of the items that fold to a line, and stand close together.
func isStep(item timeline.Item) bool {
	return item.Call != nil || item.Card != nil || item.Kind == timeline.Reasoning
}

func indented(lines []draw.Line) []draw.Line {
	return draw.Indent(lines, draw.Plain.Of("  "), draw.Plain.Of("  "))
}

func (m *model) itemLines(r *row, now look) []draw.Line {
	item, width := r.item, now.width
	switch {
	case item.Kind == timeline.User:
		return m.messageLines(r, width)
	case item.Kind == timeline.Assistant:
		return indented(slices.Concat(r.prose.Lines(item.Text, m.theme, width-2), m.returnedLines(item, width-2)))
	case item.Kind == timeline.Reasoning:
		return m.foldedProse(r, m.say(map[bool]phrase{true: thinking, false: thought}[now.live]), width)
	case item.Kind == timeline.Plan:
		return indented(m.planLines(item.Steps, width-2))
	case item.Goal != nil:
		return indented(draw.Wrap(width-2, m.goalLine(*item.Goal)...))
	case item.Call != nil:
		return m.callLines(r, width)
	case item.Card != nil:
		return indented(m.answerLines(*item.Card, width-2))
	case item.Text != "":
		return m.foldedProse(r, m.language.Notice(item), width)
	}
	return indented(draw.Wrap(width-2, m.theme.Muted.Of(m.language.Notice(item))))
}

// longMessage is how many lines of the user's own show until the row is opened.
const longMessage = 12

func (m *model) messageLines(r *row, width int) []draw.Line {
	lines := m.shortened(draw.Wrap(width-2, draw.Bold.Of(r.item.Text)), longMessage, r.open)
	for _, a := range r.item.Attachments {
		lines = append(lines, m.fileLine(a.Name, a.Size).Fit(width-2))
	}
	if via, said := arrivals[r.item.Via]; said {
		lines = append(lines, draw.Line{m.theme.Muted.Of(m.say(via))}.Fit(width-2))
	}
	return draw.Indent(lines, m.theme.Accent.Of("┃ "), m.theme.Accent.Of("┃ "))
}

func (m *model) shortened(lines []draw.Line, most int, whole bool) []draw.Line {
	if whole || len(lines) <= most+1 {
		return lines
	}
	return append(lines[:most:most], draw.Line{m.theme.Muted.Of(m.say(moreLines, len(lines)-most))})
}

func (m *model) fileLine(name string, size int) draw.Line {
	return draw.Line{m.theme.Named.Of("+ " + name), m.theme.Muted.Of(" " + humanize.Bytes(uint64(max(size, 0))))}
}

func (m *model) returnedLines(item timeline.Item, width int) (lines []draw.Line) {
	for _, file := range item.Files {
		lines = append(lines, m.fileLine(cmp.Or(file.Name, file.MIME), file.Size).Fit(width))
	}
	for _, link := range item.Links {
		lines = append(lines, draw.Wrap(width, m.theme.Muted.Of(strings.TrimSpace(link.Title+" "+link.URL)))...)
	}
	return lines
}

func (m *model) foldMark(open bool) draw.Span {
	return m.theme.Muted.Of(map[bool]string{false: "▸ ", true: "▾ "}[open])
}

func (m *model) foldedProse(r *row, label string, width int) []draw.Line {
	lines := []draw.Line{draw.Line{m.foldMark(r.open), m.theme.Muted.Of(label)}.Fit(width)}
	if !r.open {
		return lines
	}
	return append(lines, m.aside(r.prose.Lines(r.item.Text, m.theme, width-4))...)
}

// aside sets what a row opens to apart, by four cells.
func (m *model) aside(lines []draw.Line) []draw.Line {
	return draw.Indent(lines, m.theme.Muted.Of("  │ "), m.theme.Muted.Of("  │ "))
}

func (m *model) planLines(steps []timeline.Step, width int) []draw.Line {
	var lines []draw.Line
	done := 0
	for _, step := range steps {
		mark, style := m.theme.Muted.Of("[ ] "), draw.Plain
		switch step.State {
		case timeline.StepDone:
			mark, style, done = m.theme.Good.Of("[x] "), m.theme.Muted, done+1
		case timeline.StepActive:
			mark, style = m.theme.Accent.Of("[>] "), draw.Bold
		}
		lines = append(lines, draw.Indent(draw.Wrap(width-4, style.Of(step.Text)), mark, draw.Plain.Of("    "))...)
	}
	return slices.Insert(lines, 0, draw.Line{draw.Bold.Of(m.say(planHeading, done, len(steps)))})
}

func (m *model) goalLine(goal timeline.Goal) draw.Line {
	line := draw.Line{m.theme.Accent.Of(m.say(goalHeading, m.say(phases[goal.Phase]))), draw.Plain.Of(" " + goal.Objective)}
	if goal.Tokens > 0 {
		line = append(line, m.theme.Muted.Of(" · "+m.say(tokenCount, humanize.Comma(int64(goal.Tokens)))))
	}
	return line
}

func (m *model) answerLines(card timeline.Card, width int) (lines []draw.Line) {
	answer := answers[card.Answer]
	if card.Always {
		answer = allowedAlways
	}
	if card.Form == nil && !card.Always && card.Answer != timeline.Expired {
		return nil // its call says what became of it
	} else if card.Form == nil {
		return draw.Wrap(width, m.theme.Muted.Of(m.say(answer)))
	}
	lines = draw.Wrap(width, draw.Plain.Of(card.Form.Message), m.theme.Muted.Of(" · "+m.say(cmp.Or(formAnswers[card.Answer], answer))))
	for _, field := range card.Form.Fields {
		if values := slices.Clone(card.Form.Values[field.Name]); len(values) > 0 {
			for _, option := range m.optionsOf(field) {
				if at := slices.Index(card.Form.Values[field.Name], option.Value); at >= 0 {
					values[at] = cmp.Or(option.Name, option.Value)
				}
			}
			lines = append(lines, draw.Wrap(width, m.theme.Muted.Of(field.Title+": "), draw.Plain.Of(strings.Join(values, ", ")))...)
		}
	}
	return lines
}
