package history

import (
	"cmp"
	"strings"

	"parley/internal/timeline"
)

// openTurns is how many turns a call's result may come after its own.
const openTurns = 3

// Turn is a user's message and what followed. Its items have no ids yet.
type Turn struct {
	Model              string
	StartedAt, EndedAt timeline.Time
	Items              []timeline.Item
}

// Transcript turns a source's records, in their order, into turns. A time of 0 means that of the record before.
type Transcript struct {
	// Emit gets each turn once it is whole, so that a long conversation is never all in memory.
	Emit func(Turn)
	// Now is the time of the last record. Set it to the conversation's start.
	Now timeline.Time

	model string
	open  []Turn
}

// Model names the model that answers from here on.
func (t *Transcript) Model(name string) { t.model = cmp.Or(name, t.model) }

// User begins a turn with the user's own words.
func (t *Transcript) User(at timeline.Time, text string) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	if len(t.open) == openTurns {
		t.Emit(t.open[0])
		t.open = t.open[1:]
	}
	t.open = append(t.open, Turn{})
	t.add(at, timeline.Item{Kind: timeline.User, Text: text})
}

// Answer adds what the agent said.
func (t *Transcript) Answer(at timeline.Time, text string) { t.say(at, timeline.Assistant, text) }

// Reasoning adds what the agent thought.
func (t *Transcript) Reasoning(at timeline.Time, text string) { t.say(at, timeline.Reasoning, text) }

func (t *Transcript) say(at timeline.Time, kind timeline.Kind, text string) {
	if strings.TrimSpace(text) != "" {
		t.add(at, timeline.Item{Kind: kind, Text: text})
	}
}

// Plan adds the agent's list of steps.
func (t *Transcript) Plan(at timeline.Time, steps []timeline.Step) {
	if len(steps) > 0 {
		t.add(at, timeline.Item{Kind: timeline.Plan, Steps: steps})
	}
}

// Call adds a use of a tool, whose outcome is unknown until its Result. The arguments are JSON where the source has that.
func (t *Transcript) Call(at timeline.Time, id, tool, arguments string) {
	call := &timeline.Call{ID: strings.Clone(id), Tool: strings.Clone(tool), Arguments: strings.Clone(arguments), State: timeline.CallUnknown}
	t.add(at, timeline.Item{Kind: timeline.Tool, Call: call})
}

// Result answers the call with that id, or with no id the turn's first that has no result. A result with no call is dropped.
func (t *Transcript) Result(at timeline.Time, id, text string, failed bool) {
	item := t.find(id)
	if item == nil {
		return
	}
	if item.Text, item.Call.State = own(text), timeline.CallDone; failed {
		item.Call.State = timeline.CallFailed
	}
	t.Now = cmp.Or(at, t.Now)
	last := &t.open[len(t.open)-1]
	last.EndedAt = max(last.EndedAt, t.Now)
}

// Delegated says that a call began the sub-agent with that ID, where only the parent's records tell.
func (t *Transcript) Delegated(call, child string) {
	if item := t.find(call); item != nil && child != "" {
		item.Values = map[string]string{timeline.ChildValue: strings.Clone(child)}
	}
}

// End emits the turns that are still open.
func (t *Transcript) End() {
	for _, turn := range t.open {
		t.Emit(turn)
	}
	t.open = nil
}

func (t *Transcript) find(id string) *timeline.Item {
	for n := len(t.open) - 1; n >= 0; n-- {
		items := t.open[n].Items
		if id == "" {
			for i := range items {
				if items[i].Is(timeline.CallUnknown) {
					return &items[i]
				}
			}
			return nil
		}
		for i := len(items) - 1; i >= 0; i-- {
			if items[i].Call != nil && items[i].Call.ID == id {
				return &items[i]
			}
		}
	}
	return nil
}

func (t *Transcript) add(at timeline.Time, item timeline.Item) {
	t.Now = cmp.Or(at, t.Now)
	if len(t.open) == 0 {
		// The agent spoke first. Every turn has a message, if only an empty one.
		t.open = []Turn{{StartedAt: t.Now, Items: []timeline.Item{{Kind: timeline.User, CreatedAt: t.Now}}}}
	}
	turn := &t.open[len(t.open)-1]
	item.Text, item.CreatedAt = own(item.Text), t.Now
	turn.StartedAt, turn.EndedAt = cmp.Or(turn.StartedAt, t.Now), max(turn.EndedAt, t.Now)
	if turn.Items = append(turn.Items, item); item.Kind != timeline.User {
		turn.Model = t.model
	}
}

// own returns valid text that does not hold on to the record that it came from.
func own(text string) string { return strings.Clone(strings.ToValidUTF8(text, "\uFFFD")) }
