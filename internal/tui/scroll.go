package tui

import (
	"slices"

	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tui/draw"
)

// anchor is a line of a row. It stays put while rows come above it, and near enough when the width changes.
type anchor struct {
	at   timeline.Cursor
	line int
}

// scroll is which part of a thread shows. Only those rows are ever drawn.
type scroll struct {
	// top is nil while the view follows the end.
	top *anchor
	// picked is the row that the keys act on, while they are not the composer's.
	picked *timeline.Cursor
	// shown is what each line of the last frame was of, which had room for height.
	shown  []anchor
	height int
}

func (s scroll) following() bool { return s.top == nil }

// spot is an anchor by its row's index.
type spot struct{ row, line int }

// linesAt returns a row's lines, after the space above it.
func (m *model) linesAt(i int) []draw.Line {
	t := m.thread
	lines := m.linesOf(t.rows[i])
	above := i - 1
	for above > 0 && t.rows[above].item.Card != nil && len(m.linesOf(t.rows[above])) == 0 {
		above--
	}
	if len(lines) == 0 || above >= 0 && isStep(t.rows[i].item) && isStep(t.rows[above].item) && len(m.linesOf(t.rows[above])) <= 1 {
		return lines
	}
	return append([]draw.Line{nil}, lines...)
}

// back returns the spot so many lines earlier, or the first.
func (m *model) back(from spot, lines int) spot {
	for from.line -= lines; from.line < 0 && from.row > 0; {
		from.row--
		from.line += len(m.linesAt(from.row))
	}
	from.line = max(from.line, 0)
	return from
}

// place returns the first spot to show, no later than the one that fills the view to the end.
func (m *model) place() (first spot, atEnd bool) {
	t := m.thread
	end := m.back(spot{row: len(t.rows)}, t.height)
	if t.top == nil {
		return end, true
	}
	first.row, _ = t.index(t.top.at)
	for first.line = t.top.line; first.row < end.row && first.line >= len(m.linesAt(first.row)); first.row++ {
		first.line -= len(m.linesAt(first.row))
	}
	if first.row > end.row || first.row == end.row && first.line >= end.line {
		return end, true
	}
	return first, false
}

// timeline returns the lines that show, and reads on when they come near an end of what is loaded.
func (m *model) timeline(height int) (lines []draw.Line) {
	const near = 20
	t := m.thread
	t.height, t.shown = height, t.shown[:0]
	first, atEnd := m.place()
	if atEnd && t.later == nil && t.picked == nil {
		t.top = nil
	}
	i := first.row
	for ; i < len(t.rows) && len(lines) < height; i, first.line = i+1, 0 {
		at, drawn := t.rows[i].at, m.linesAt(i)
		for y := first.line; y < len(drawn) && len(lines) < height; y++ {
			margin := draw.Plain.Of(" ")
			if t.picked != nil && *t.picked == at && (y > 0 || drawn[0] != nil) {
				margin = m.theme.Accent.Of("▌")
			}
			lines, t.shown = append(lines, append(draw.Line{margin}, drawn[y]...)), append(t.shown, anchor{at, y})
		}
	}
	if t.earlier != nil && first.row < near && (!t.following() || len(lines) < height) {
		t.readOn(m, protocol.Read{Before: t.earlier})
	} else if t.later != nil && len(t.rows)-i < near {
		t.readOn(m, protocol.Read{After: t.later})
	}
	return lines
}

func (m *model) scrollBy(lines int) {
	t := m.thread
	if len(t.rows) == 0 {
		return
	}
	first, _ := m.place()
	first = m.back(first, -lines)
	t.top = &anchor{t.rows[min(first.row, len(t.rows)-1)].at, first.line}
}

// pick moves the mark by one row that shows, and keeps that in view. With none marked it starts from the bottom.
func (m *model) pick(by int) {
	t := m.thread
	if len(t.shown) == 0 {
		return
	}
	i, _ := t.index(t.shown[len(t.shown)-1].at)
	if t.picked != nil {
		i, _ = t.index(*t.picked)
		i += by
	}
	for ; i >= 0 && i < len(t.rows); i += by {
		if r := t.rows[i]; r.at.Seq != endOfTurn && len(m.linesOf(r)) > 0 {
			t.picked = &r.at
			m.reveal(i)
			return
		}
	}
}

func (m *model) reveal(i int) {
	t := m.thread
	at, height := t.rows[i].at, len(m.linesAt(i))
	begins := slices.Contains(t.shown, anchor{at, 0})
	if begins && slices.Contains(t.shown, anchor{at, height - 1}) {
		return
	}
	first := spot{row: i}
	if order(at, t.shown[0].at) > 0 && height < t.height {
		first = m.back(spot{row: i + 1}, t.height)
	}
	t.top = &anchor{t.rows[first.row].at, first.line}
}

// toggle opens or folds a row without moving it, or enters the conversation that it delegated to.
func (m *model) toggle(at timeline.Cursor) {
	t := m.thread
	i, there := t.index(at)
	if !there {
		return
	}
	r := t.rows[i]
	if child := r.item.Values[timeline.ChildValue]; child != "" {
		m.open(child)
	} else if r.item.Waits() || r.item.Is(timeline.CallWaiting) {
		m.answerCard()
	} else {
		m.scrollBy(0)
		r.open, r.lines = !r.open, nil
		if t.picked != nil && r.open {
			m.reveal(i)
		}
	}
}
