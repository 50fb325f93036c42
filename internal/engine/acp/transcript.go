package acp

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"parley/internal/engine"
	"parley/internal/timeline"
)

// Bounds of a transcript, of a message in it, and of a tool's line.
const (
	maxTranscript = 200 << 10
	maxRetold     = 32 << 10
	maxToolLine   = 300
)

const retelling = `This conversation began before your session did. Here is its transcript, as a record: do not do again what it shows as done.%s

<transcript-%s>
%s
</transcript-%[2]s>

The user's new message follows.

`

// transcript tells the chosen turns before a job's, the newest if not all fit, and counts those left out.
func transcript(ctx context.Context, job engine.Job) (story string, leftOut int, err error) {
	var lines []string // newest first
	room, at := maxTranscript, timeline.Cursor{Position: job.Turn.Position}
	for more := true; more && room > 0; {
		page, err := job.History.Before(ctx, at)
		if err != nil {
			return "", 0, err
		}
		turns := map[string]timeline.Turn{}
		for _, turn := range page.Turns {
			turns[turn.ID] = turn
		}
		for _, item := range slices.Backward(page.Items) {
			turn := turns[item.Turn]
			line := retell(item, turn)
			if room -= len(line); room <= 0 {
				leftOut = turn.Position
				break
			} else if line != "" {
				lines = append(lines, line)
			}
		}
		more, at = page.HasEarlier, page.First
	}
	if len(lines) == 0 {
		return "", 0, nil
	}
	slices.Reverse(lines)
	caveat := ""
	if room <= 0 {
		caveat = " Its start is left out."
	}
	// The tag is one that nothing in the transcript can close.
	return fmt.Sprintf(retelling, caveat, rand.Text()[:8], strings.Join(lines, "\n\n")), leftOut, nil
}

func retell(item timeline.Item, turn timeline.Turn) string {
	who := cmp.Or(turn.AgentName, turn.ModelName, "Assistant")
	switch {
	case item.Kind == timeline.User && (item.Text != "" || len(item.Attachments) > 0):
		line := "User: " + shorten(item.Text, maxRetold)
		for _, a := range item.Attachments {
			line += fmt.Sprintf("\n[Attached: %q]", a.Name)
		}
		return line
	case item.Kind == timeline.Assistant && item.Text != "":
		return who + ": " + shorten(item.Text, maxRetold)
	case item.Kind == timeline.Tool && item.Call != nil:
		return "[" + who + " used " + retellCall(*item.Call) + "]"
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
	return head(text, size/2) + " […] " + strings.ToValidUTF8(text[len(text)-size/2:], "")
}
