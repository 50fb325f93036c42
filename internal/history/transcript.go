package history

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"parley/internal/timeline"
)

// openTurns is how many turns a call's result may come after its own.
const openTurns = 3

// maxTurn is how many bytes a turn holds before the agent's work goes on in another, with an empty message.
const maxTurn = 8 << 20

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
	// Brief says that only messages are being counted, so a source may leave out reasoning and tools' results.
	Brief bool

	model string
	open  []Turn
	size  int
}

// Model names the model that answers from here on.
func (t *Transcript) Model(name string) {
	if name != "" && name != t.model {
		t.model = own(name)
	}
}

// AnsweredBy is Model for a source that names it only at the end of a turn.
func (t *Transcript) AnsweredBy(name string) {
	if t.Model(name); name != "" && len(t.open) > 0 {
		t.open[len(t.open)-1].Model = t.model
	}
}

// User begins a turn with the user's own words.
func (t *Transcript) User(at timeline.Time, text string) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	t.begin(at, text)
}

func (t *Transcript) begin(at timeline.Time, text string) {
	if len(t.open) == openTurns {
		t.Emit(t.open[0])
		t.open = slices.Delete(t.open, 0, 1)
	}
	t.open, t.size = append(t.open, Turn{}), 0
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

// Plan sets the turn's list of steps, as a turn that Parley runs has only its latest.
func (t *Transcript) Plan(at timeline.Time, steps []timeline.Step) {
	if len(steps) == 0 {
		return
	}
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Text = own(steps[i].Text)
	}
	if len(t.open) > 0 {
		items := t.open[len(t.open)-1].Items
		if i := slices.IndexFunc(items, func(item timeline.Item) bool { return item.Kind == timeline.Plan }); i >= 0 {
			items[i].Steps = steps
			return
		}
	}
	t.add(at, timeline.Item{Kind: timeline.Plan, Steps: steps})
}

// Call adds a use of a tool, whose outcome is unknown until its Result. The arguments are JSON where the source has that.
func (t *Transcript) Call(at timeline.Time, id, tool, arguments string) {
	call := &timeline.Call{ID: own(id), Tool: own(tool), Arguments: own(arguments), State: timeline.CallUnknown}
	t.add(at, timeline.Item{Kind: timeline.Tool, Call: call})
}

// Arguments fills in those of a call, for a source that gives them after it.
func (t *Transcript) Arguments(id, arguments string) {
	if item := t.find(id); item != nil && arguments != "" && cmp.Or(item.Call.Arguments, "{}") == "{}" {
		item.Call.Arguments = own(arguments)
	}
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
	t.Now, t.size = cmp.Or(at, t.Now), t.size+len(text)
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
	if len(t.open) == 0 || t.size > maxTurn {
		// Every turn has a message, if only an empty one.
		t.begin(at, "")
	}
	if t.size += len(item.Text); item.Call != nil {
		t.size += len(item.Call.Arguments)
	}
	turn := &t.open[len(t.open)-1]
	item.Text, item.CreatedAt = own(item.Text), t.Now
	turn.StartedAt, turn.EndedAt = cmp.Or(turn.StartedAt, t.Now), max(turn.EndedAt, t.Now)
	if turn.Items = append(turn.Items, item); item.Kind != timeline.User {
		turn.Model = t.model
	}
}

// own returns valid text that does not hold on to the record that it came from.
func own(text string) string {
	if utf8.ValidString(text) {
		return strings.Clone(text)
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
