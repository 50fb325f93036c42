package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"parley/internal/timeline"
	"parley/internal/tui/draw"
)

func lasted(from, to timeline.Time) time.Duration {
	return (time.Duration(to-from) * time.Millisecond).Round(time.Second)
}

// turnLines say what a turn is doing, or how it ended.
func (m *model) turnLines(turn timeline.Turn, width int) (lines []draw.Line) {
	latest := turn.ID == m.thread.lastTurn().ID
	switch turn.Status {
	case timeline.Running:
		frames := []rune("◐◓◑◒")
		spinner := m.theme.Accent.Of(string(frames[time.Now().UnixMilli()/beat.Milliseconds()%int64(len(frames))]) + " ")
		doing := m.theme.Muted.Of(fmt.Sprintf("%s %s · %s", m.doing(turn), lasted(turn.StartedAt, timeline.Now()), m.say(stopHint)))
		return draw.Indent(draw.Wrap(width-2, doing), spinner, draw.Plain.Of("  "))
	case timeline.Waiting:
		return nil
	case timeline.Failed:
		lines = draw.Wrap(width-2, m.theme.Danger.Of("✗ "+m.language.Fault(turn.Error)))
	case timeline.Stopped, timeline.Interrupted, timeline.Superseded:
		lines = draw.Wrap(width-2, m.theme.Warning.Of(m.say(endings[turn.Status])))
	}
	facts := m.factsOf(turn)
	if latest && len(lines) > 0 && turn.Budget == nil {
		facts = append(facts, m.say(retryHint))
	}
	return indented(append(lines, draw.Wrap(width-2, m.theme.Muted.Of(strings.Join(facts, " · ")))...))
}

func (m *model) doing(turn timeline.Turn) string {
	switch a := turn.Activity; {
	case turn.Stopping:
		return m.say(stopping)
	case a == nil:
		return m.say(working)
	case a.Kind == timeline.Retrying && a.Cause != nil:
		return m.language.Fault(a.Cause) + " " + m.say(retrying, a.Attempt, a.Attempts)
	case a.Kind == timeline.Summarising:
		return m.say(summarising)
	}
	return m.say(starting)
}

func (m *model) factsOf(turn timeline.Turn) []string {
	facts := []string{m.language.Starter(turn.Agent, "name", turn.AgentName), cmp.Or(turn.ModelName, turn.Model)}
	if took := lasted(turn.StartedAt, turn.EndedAt); took > 0 {
		facts = append(facts, took.String())
	}
	if tokens := turn.Usage.Input + turn.Usage.Output; tokens > 0 {
		facts = append(facts, m.say(tokenCount, humanize.Comma(int64(tokens))))
	}
	if cost := turn.Cost(); cost > 0 {
		facts = append(facts, "$"+humanize.FtoaWithDigits(cost, 4))
	}
	if turn.Changed > 0 {
		facts = append(facts, m.say(filesChanged, turn.Changed))
	}
	if turn.Versions > 1 {
		facts = append(facts, fmt.Sprintf("‹ %d/%d ›", turn.Version, turn.Versions))
	}
	return slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
}
