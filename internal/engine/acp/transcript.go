package acp

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"parley/internal/clip"
	"parley/internal/engine"
	"parley/internal/timeline"
)

// Bounds of a transcript, of a message in it, and of a tool's line.
const (
	maxTranscript = 200 << 10
	maxRetold     = 32 << 10
	maxToolLine   = 300
)

const (
	beforeSession = "This conversation began before your session did. Here is its transcript"
	besideSession = "Some of this conversation may not have reached you. Here is that part"
	retelling     = `%s, as a record: do not do again what it shows as done.%s

<transcript-%s>
%s
</transcript-%[3]s>

The user's new message follows.

`
)

// story is a transcript. It is anew if it has turns that another session ran, and leftOut counts those that did not fit.
type story struct {
	text    string
	anew    bool
	leftOut int
}

// transcript tells what a session lacks of the chosen turns before a job's, the newest if not all fit.
func transcript(ctx context.Context, job engine.Job, session kept) (told story, err error) {
	var lines []string // newest first
	room, at := maxTranscript, timeline.Cursor{Position: job.Turn.Position}
	for more := at.Position-1 > session.Told; more && room > 0; {
		page, err := job.History.Before(ctx, at)
		if err != nil {
			return told, err
		}
		turns := map[string]timeline.Turn{}
		for _, turn := range page.Turns {
			turns[turn.ID] = turn
		}
		for _, item := range slices.Backward(page.Items) {
			turn := turns[item.Turn]
			if !session.lacks(item, turn) {
				continue
			}
			line := retell(item, turn)
			if room -= len(line); room <= 0 {
				told.leftOut = turn.Position
				break
			} else if line != "" {
				lines, told.anew = append(lines, line), told.anew || session.precededBy(turn) && len(turn.Delegates) == 0
			}
		}
		more, at = page.HasEarlier && page.First.Position > session.Told, page.First
	}
	if len(lines) == 0 {
		return told, nil
	}
	slices.Reverse(lines)
	opening, caveat := besideSession, ""
	if told.anew {
		opening = beforeSession
	}
	if room <= 0 {
		caveat = " Its start is left out."
	}
	// The tag is one that nothing in the transcript can close.
	told.text = fmt.Sprintf(retelling, opening, caveat, rand.Text()[:8], strings.Join(lines, "\n\n"))
	return told, nil
}

func (k kept) precededBy(turn timeline.Turn) bool { return k.Since == 0 || turn.Position < k.Since }

// lacks is true as well of a turn that the user delegated, and of a message that steered one which was then cut short.
func (k kept) lacks(item timeline.Item, turn timeline.Turn) bool {
	unsure := item.Via == timeline.Steering && turn.Status != timeline.Completed
	return turn.Position > k.Told && (k.precededBy(turn) || len(turn.Delegates) > 0 || unsure)
}

func retell(item timeline.Item, turn timeline.Turn) string {
	who := cmp.Or(turn.AgentName, turn.ModelName, "Assistant")
	switch {
	case item.Via == timeline.Continuation:
		return "[The turn had reached a limit, and was continued.]"
	case item.Kind == timeline.User && (item.Text != "" || len(item.Attachments) > 0):
		line := "User"
		if item.Via == timeline.Steering {
			line += ", during the turn"
		} else if len(turn.Delegates) > 0 {
			line += ", to other agents"
		}
		line += ": " + shorten(item.Text, maxRetold)
		for _, a := range item.Attachments {
			line += fmt.Sprintf("\n[Attached: %q]", a.Name)
		}
		return line
	case item.Kind == timeline.Assistant && item.Text != "":
		return who + ": " + shorten(item.Text, maxRetold)
	case item.Kind == timeline.Tool && item.Call != nil:
		return "[" + who + " used " + retellCall(*item.Call) + "]"
	case item.Kind == timeline.DelegationItem && item.Call != nil:
		if len(turn.Delegates) > 0 {
			who = "The user"
		}
		return fmt.Sprintf("[%s used %s: %s (%s)]\n[Its answer: %s]", who, item.Call.Tool, shorten(item.Call.Arguments, maxRetold), item.Call.State, shorten(item.Text, maxRetold))
	case item.Kind == timeline.Plan:
		line := "[" + who + "'s plan]"
		for _, step := range item.Steps {
			line += fmt.Sprintf("\n- %s (%s)", step.Text, step.State)
		}
		return shorten(line, maxRetold)
	case item.Goal != nil:
		return fmt.Sprintf("[Goal, %s: %s]", item.Goal.Phase, shorten(item.Goal.Objective, maxRetold))
	case item.Card != nil && item.Card.Form != nil && item.Card.Answer == timeline.Allowed:
		return shorten(fmt.Sprintf("[Asked %q, the user answered %q]", item.Card.Form.Message, item.Card.Form.Values), maxRetold)
	default:
		return ""
	}
}

func retellCall(c timeline.Call) string {
	effect := cmp.Or(c.Effect, &timeline.Effect{})
	line := fmt.Sprintf("%s: %s (%s)", c.Label(), shorten(cmp.Or(effect.Command, effect.Summary, c.Arguments), maxToolLine), c.State)
	if effect.Exit != nil {
		line += fmt.Sprintf(", exit status %d", *effect.Exit)
	}
	for _, change := range effect.Diffs {
		if c.State == timeline.CallDone {
			line += fmt.Sprintf(", changed %s (+%d -%d)", change.Path, change.Added, change.Removed)
		}
	}
	return shorten(line, maxRetold)
}

// shorten keeps the start and the end.
func shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return clip.Head(text, size/2) + " […] " + clip.Tail(text, size/2)
}
