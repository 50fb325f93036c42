package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"parley/internal/terminal"
	"parley/internal/timeline"
	"parley/internal/tui/draw"
)

// Below this nothing useful fits.
const (
	leastWidth  = 20
	leastHeight = 8
)

func (m *model) View() tea.View {
	defer func(began time.Time) { m.drawing.Store(int64(time.Since(began))) }(time.Now())
	view := tea.View{AltScreen: true, ReportFocus: true, MouseMode: tea.MouseModeCellMotion, WindowTitle: "Parley"}
	if title := m.thread.conversation.Title; title != "" {
		view.WindowTitle = terminal.Line(title) + " · Parley"
	}
	if m.width < leastWidth || m.height < leastHeight {
		view.Content = strings.Join(m.rendered(draw.Wrap(m.width, draw.Plain.Of(m.say(tooSmall))), m.height), "\n")
		return view
	}
	screen, notes := m.rendered([]draw.Line{m.header()}, 1), m.notes()
	if m.dialog != nil {
		body, cursor := m.dialog.view(m, m.width-2, m.height-2-len(notes))
		screen = slices.Concat(screen, m.rendered(margined(body), m.height-2-len(notes)), m.rendered(notes, len(notes)))
		screen = append(screen, m.hintLine(m.dialog.hint(m)).Fit(m.width).String())
		if cursor != nil {
			view.Cursor = tea.NewCursor(cursor.X+1, cursor.Y+1)
		}
	} else {
		box, cursor := m.composerLines()
		bars := append(m.bars(), notes...)
		if len(bars) > 0 && m.height > 2*leastHeight {
			bars = append([]draw.Line{nil}, bars...)
		}
		bars = bars[max(0, len(bars)-(m.height-4-len(box))):]
		room := m.height - 2 - len(box) - len(bars)
		screen = slices.Concat(screen, m.rendered(m.body(room), room), m.rendered(bars, len(bars)))
		if cursor != nil && m.thread.picked == nil {
			view.Cursor = tea.NewCursor(cursor.X, cursor.Y+len(screen))
		}
		screen = append(append(screen, box...), m.footer().Fit(m.width).String())
	}
	view.Content = strings.Join(screen, "\n")
	return view
}

// rendered returns exactly so many lines, none too wide.
func (m *model) rendered(lines []draw.Line, height int) []string {
	rows := make([]string, max(height, 0))
	for i := range min(len(lines), len(rows)) {
		rows[i] = lines[i].Fit(m.width).String()
	}
	return rows
}

func margined(lines []draw.Line) []draw.Line {
	return draw.Indent(lines, draw.Plain.Of(" "), draw.Plain.Of(" "))
}

func (m *model) header() draw.Line {
	c := m.thread.conversation
	left := draw.Line{(draw.Bold + m.theme.Accent).Of(" Parley  ")}
	if c.Parent != "" {
		left = append(left, m.theme.Muted.Of("↳ "))
	}
	if m.thread.id == "" {
		c.Title = m.say(newConversation)
	}
	if left = append(left, draw.Bold.Of(c.Title)); c.Starred {
		left = append(left, m.theme.Accent.Of(" ★"))
	}
	if c.Archived {
		left = append(left, m.theme.Muted.Of(" · "+m.say(archivedMark)))
	}
	var right draw.Line
	if others := len(m.cards) - len(m.cardsHere()); others > 0 {
		right = draw.Line{m.theme.Warning.Of(m.say(inboxHint, others) + " ")}
	} else if c.Parent != "" {
		right = draw.Line{m.theme.Muted.Of(m.say(parentHint) + " ")}
	}
	return draw.Apart(left, right, m.width).With(m.theme.Panel)
}

func (m *model) body(height int) []draw.Line {
	if m.thread.id != "" {
		return m.timeline(height)
	}
	who := m.answerer()
	if m.roster.Offers == nil {
		return nil
	}
	lines := draw.Wrap(m.width-4, draw.Bold.Of(m.nameOf(who)))
	lines = append(lines, draw.Wrap(m.width-4, m.theme.Muted.Of(m.language.Starter(who.Agent.ID, "description", who.Agent.Description)))...)
	advice := m.theme.Muted.Of(m.say(welcome))
	if who.Deleted() {
		lines, advice = nil, m.theme.Warning.Of(m.say(noAgent))
	} else if who.Agent.Coding == nil && len(m.roster.Models) == 0 {
		advice = m.theme.Warning.Of(m.say(noModel))
	}
	lines = append(append(lines, nil), draw.Wrap(m.width-4, advice)...)
	for i, line := range lines {
		lines[i] = append(draw.Line{}.Pad((m.width-line.Width())/2, draw.Plain), line...)
	}
	return append(make([]draw.Line, max(0, height-len(lines))/2), lines...)
}

// notes are the state of the connection, and the last remark.
func (m *model) notes() (lines []draw.Line) {
	if away, is := map[linkState]phrase{lost: runtimeLost, quit: runtimeQuit}[m.link]; is {
		lines = draw.Wrap(m.width-2, m.theme.Warning.Of(m.say(away)))
	}
	style := m.theme.Muted
	if m.remark.failed {
		style = m.theme.Danger
	}
	lines = append(lines, draw.Wrap(m.width-2, style.Of(m.remark.text))...)
	return margined(lines[:min(len(lines), m.height/3)])
}

// bars stand between the timeline and the composer, the most urgent last.
func (m *model) bars() (lines []draw.Line) {
	t, c := m.thread, m.thread.conversation
	if !t.following() {
		lines = append(lines, draw.Line{m.theme.Accent.Of(m.say(moreBelow))})
	}
	if c.Goal != nil {
		lines = append(lines, m.goalLine(*c.Goal))
	}
	if len(t.queue) > 0 {
		next, keys := m.queuedChoice(t.queue[0]), m.say(queueKeys)
		first := draw.Line{m.theme.Accent.Of(m.say(queueHeading(c), len(t.queue))), m.theme.Muted.Of(" " + start(strings.TrimPrefix(next.note+" · ", " · ")+next.label))}
		lines = append(lines, draw.Apart(first, draw.Line{m.theme.Muted.Of(keys)}, m.width-2))
	}
	if c.ContinueAt != 0 {
		lines = append(lines, draw.Line{m.theme.Warning.Of(m.say(countdown, max(0, lasted(timeline.Now(), c.ContinueAt))/time.Second))})
	}
	lines = append(lines, m.chipLines()...)
	if cards := m.cardsHere(); len(cards) > 0 {
		heading := m.say(cardHeading(cards[0]))
		if len(cards) > 1 {
			heading += fmt.Sprintf(" (%d)", len(cards))
		}
		loud := draw.Line{(draw.Reverse + m.theme.Warning).Of(" " + heading + " "), draw.Bold.Of(" " + m.cardGist(cards[0]))}
		lines = append(lines, draw.Apart(loud, draw.Line{m.theme.Warning.Of(m.say(answerHint))}, m.width-2))
	}
	return margined(append(lines, m.suggestionLines()...))
}

func (m *model) footer() draw.Line {
	if m.thread.picked != nil {
		return m.hintLine(m.say(browseHint))
	}
	seat := draw.Line{m.theme.Accent.Of(" " + m.nameOf(m.answerer()))}
	for _, fact := range m.seatFacts() {
		seat = append(seat, m.theme.Muted.Of(" · "+fact))
	}
	hint := keysHint
	if m.composer.replaces != "" {
		hint = editingHint
	}
	return draw.Apart(seat, draw.Line{m.theme.Muted.Of(m.say(hint) + " ")}, m.width)
}

func (m *model) hintLine(hint string) draw.Line {
	return draw.Line{m.theme.Muted.Of(" " + cmp.Or(hint, m.say(closeHint)))}
}
