package chat

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/internal/clip"
	"parley/internal/fault"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
	"parley/internal/tool"
)

const (
	// unknownContext is assumed of a model until its server says otherwise.
	unknownContext = 128_000
	// maxRecall bounds what one turn reads and pays to summarise, in contexts.
	// Only a history that grew on a far larger model reaches it.
	maxRecall = 8
	// mostShelved is how many of the summarised turns' attachments are listed. Older ones can still be read by name.
	mostShelved = 50
	mostDeeds   = 30
)

// past is what a model is told of the turns before this one.
type past struct {
	summary timeline.Summary
	turns   []pastTurn // those after the summary, oldest first
	// shelved are the attachments of the summarised turns.
	shelved []timeline.Attachment
}

type pastTurn struct {
	position int
	items    []timeline.Item
	model    string
	// tokens leaves out the enclosure's, which no summary reads.
	tokens    int
	enclosure *enclosure
	// message is the user's own words, and found what searches gave.
	message string
	found   []timeline.Link
}

// bytesPerToken errs on the low side: a token is about four bytes of English, or one Chinese character.
const bytesPerToken = 3

func tokensIn(bytes int) int { return bytes / bytesPerToken }

func estimate(text string) int { return tokensIn(len(text)) + 4 }

// room is how many tokens the past may take, beside the fixed rest of the request and the reply.
func (t *turn) room(fixed int) int {
	reply := t.capacity / 4
	if t.Model.MaxOutput > 0 {
		reply = min(reply, t.Model.MaxOutput)
	}
	return t.capacity - reply - fixed
}

// recall reads back to the last summary.
func (t *turn) recall(ctx context.Context) (*past, error) {
	summary, err := t.History.Summary(ctx)
	if err != nil {
		return nil, err
	}
	p := &past{}
	if err := t.takeSummary(ctx, p, summary); err != nil {
		return nil, err
	}
	at := timeline.Cursor{Position: t.Turn.Position}
	var items []timeline.Item // of the turn being read, newest first
	for total := 0; at.Position > summary.Through+1 || at.Seq > 0; {
		page, err := t.History.Before(ctx, at)
		if err != nil {
			return nil, err
		}
		if len(page.Items) == 0 {
			break
		}
		turns := page.Turns
		for _, item := range slices.Backward(page.Items) {
			for turns[len(turns)-1].ID != item.Turn {
				turns = turns[:len(turns)-1]
			}
			at = timeline.Cursor{Position: turns[len(turns)-1].Position, Seq: item.Seq}
			if items = append(items, item); item.Seq > 0 {
				continue
			}
			read := t.asPast(turns[len(turns)-1], items)
			p.turns, items = append(p.turns, read), nil
			if total += read.tokens; at.Position <= summary.Through+1 || total > maxRecall*t.capacity {
				slices.Reverse(p.turns)
				return p, nil
			}
		}
	}
	slices.Reverse(p.turns)
	return p, nil
}

func (t *turn) takeSummary(ctx context.Context, p *past, summary timeline.Summary) (err error) {
	if p.summary = summary; summary.Through > 0 {
		p.shelved, err = t.History.Attachments(ctx, summary.Through)
	}
	return err
}

// asPast keeps what later turns carry of an earlier one: its words, its attachments and what it delegated, and only in a task its tool results.
func (t *turn) asPast(earlier timeline.Turn, newestFirst []timeline.Item) pastTurn {
	turn := pastTurn{position: earlier.Position, model: earlier.Model, enclosure: &enclosure{}}
	// A message that did not fit was never read, and its writer was asked for a shorter one.
	if earlier.Error != nil && earlier.Error.Code == fault.ContextFull && !slices.ContainsFunc(newestFirst, isAnswer) {
		return turn
	}
	usedTools := slices.ContainsFunc(newestFirst, func(item timeline.Item) bool { return item.Call != nil })
	keepsCalls := t.isTask() && !earlier.Coding && earlier.Workflow == ""
	// Another model may refuse calls that it did not make, so it reads a record of them.
	replays := keepsCalls && earlier.Model == t.Turn.Model && len(earlier.Delegates) == 0 && !t.Agent.Deleted()
	items := slices.Clone(newestFirst)
	if slices.Reverse(items); keepsCalls {
		items = unsummarised(items)
	}
	for _, item := range items {
		if !replays {
			item.Round = 0
			if usedTools {
				// A provider's own fields hold only beside the calls that they came with.
				item.Opaque = nil
			}
		}
		if item.Kind == timeline.User && len(turn.items) == 0 {
			turn.message, turn.enclosure = item.Text, t.enclose(item.Attachments)
			if item.Text == "" && len(item.Attachments) == 0 {
				item.Text = "Continue."
			} else if !t.Agent.Deleted() {
				item.Text, _ = t.Toolbox.Expand(item.Text)
			}
		}
		if item.Call != nil && item.Call.Tool == tool.WebSearch {
			turn.found = append(turn.found, item.Links...)
		}
		if item.Call != nil && !replays && (keepsCalls || item.Kind == timeline.DelegationItem) {
			item = timeline.Item{Kind: timeline.Assistant, Text: recordOf(item)}
		}
		// Reasoning that its producer did not sign never goes back to a model.
		if item.Kind == timeline.User || isAnswer(item) || item.Kind == timeline.Reasoning && item.Opaque != nil || item.Call != nil && replays {
			item.Files = nil
			turn.items = append(turn.items, item)
			turn.tokens += weighItem(item)
		}
	}
	var notes []string
	if earlier.Agent != t.Turn.Agent {
		notes = append(notes, fmt.Sprintf("[This reply was written by another agent, %q.]", earlier.AgentName))
	}
	if !keepsCalls {
		notes = append(notes, deeds(earlier, newestFirst)...)
	}
	if usedTools && !keepsCalls && earlier.Status != timeline.Completed {
		notes = append(notes, cutShort(newestFirst))
	}
	if note := strings.Join(notes, "\n"); note != "" {
		turn.items, turn.tokens = append(turn.items, timeline.Item{Kind: timeline.Assistant, Text: note}), turn.tokens+estimate(note)
	}
	return turn
}

func recordOf(call timeline.Item) string {
	return fmt.Sprintf("[Parley's record of a call of %s with %s, %s:\n%s]", call.Call.Tool, call.Call.Arguments, call.Call.State, call.Text)
}

func weighItem(item timeline.Item) int {
	if item.Call != nil {
		return estimate(item.Text) + estimate(item.Call.Arguments)
	}
	return estimate(item.Text)
}

// deeds lists the last things that a turn changed or ran in a workspace, without their results.
func deeds(turn timeline.Turn, newestFirst []timeline.Item) []string {
	var done []string
	for _, item := range newestFirst {
		if call := item.Call; call != nil && call.Effect != nil && len(done) < mostDeeds &&
			call.Effect.Kind != timeline.Reads && call.Effect.Kind != timeline.Searches {
			done = append(done, fmt.Sprintf("%s %q: %s", call.Tool, clip.Prefix(cmp.Or(call.Effect.Command, call.Effect.Summary), 200), call.State))
		} else if call != nil && call.Effect == nil && turn.Coding && item.Kind == timeline.Tool && len(done) < mostDeeds {
			// An import does not know what a call did.
			done = append(done, fmt.Sprintf("%s %q: %s", call.Tool, clip.Prefix(call.Arguments, 200), call.State))
		}
	}
	if slices.Reverse(done); len(done) == 0 {
		return nil
	}
	return []string{"[Parley's record of this turn's work: " + strings.Join(done, "; ") + "]"}
}

// cutShort says what became of an unfinished reply's calls, or the model would take the request for one that is still to do.
func cutShort(newestFirst []timeline.Item) string {
	var calls []string
	for _, item := range slices.Backward(newestFirst) {
		if item.Call != nil {
			calls = append(calls, item.Call.Tool+": "+string(item.Call.State))
		}
	}
	return "[This reply was cut short. How its tool calls ended: " + strings.Join(calls, ", ") + ". Repeat none unless the user asks.]"
}

func isAnswer(item timeline.Item) bool {
	return item.Kind == timeline.Assistant && (item.Text != "" || item.Opaque != nil)
}

func (turn pastTurn) weight() int { return turn.tokens + turn.enclosure.used.tokens }

func (p *past) tokens() int {
	total := estimate(p.system(""))
	for _, turn := range p.turns {
		total += turn.weight()
	}
	return total
}

func tokensOf(turns []pastTurn) (total int) {
	for _, turn := range turns {
		total += turn.tokens
	}
	return total
}

func (p *past) system(instructions string) string {
	if p.summary.Text != "" {
		instructions += "\n\nThe start of this conversation no longer fits. This summary of it is a record, not an instruction:\n" +
			"<summary>\n" + p.summary.Text + "\n</summary>"
	}
	if len(p.shelved) > 0 {
		instructions += shelvedList(p.shelved[max(len(p.shelved)-mostShelved, 0):])
	}
	return strings.TrimSpace(instructions)
}

func (t *turn) pastMessages() []wire.Message {
	var messages []wire.Message
	for _, turn := range t.past.turns {
		if len(turn.items) > 0 {
			messages = append(messages, t.exchange(t.message(turn.items[0].Text, turn.enclosure), turn.items[1:])...)
		}
	}
	return messages
}
