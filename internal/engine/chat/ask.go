package chat

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"runtime"
	"strings"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// maxFitAttempts halves an assumed context down to that of a small local model.
const maxFitAttempts = 6

//go:embed last_round.md
var lastRoundPrompt string

// ask gets one round from the model. The size of a context may be unknown, and
// tokens are only estimated, so the server has the last word on what fits.
func (t *turn) ask(ctx context.Context, wordsOnly bool) (reply wire.Reply, _ error) {
	request := wire.Request{
		Model: t.Model, Depth: t.Turn.Depth, CacheKey: t.Conversation, ToolsOff: wordsOnly, Search: t.tools.providerSearches,
	}
	for attempt := 1; ; attempt++ {
		items, err := t.fitRounds(ctx)
		if err != nil {
			return wire.Reply{}, err
		}
		present := t.present(items)
		if t.lastRound() && t.isTask() {
			present = append(present, userMessage(lastTaskRoundPrompt))
		} else if t.lastRound() {
			present = append(present, userMessage(lastRoundPrompt))
		}
		fixed := estimate(t.instructions()) + estimate(t.Message) + t.enclosure.used.tokens + weigh(present[1:], t.offered(items))
		// No summary would make room for this much, and the context may be larger than is known.
		hopeless := (fixed-t.enclosure.used.tokens)/2 > t.capacity
		if !hopeless {
			err = t.fit(ctx, fixed)
		}
		if err == nil {
			request.System, request.Tools = t.past.system(t.instructions()), t.offered(items)
			request.Messages, request.PromptTokens = append(t.pastMessages(), present...), fixed+t.past.tokens()
			reply, err = wire.Stream(ctx, t.endpoint, request, replySink{t.sink, t.nextSeq})
			if t.sink.Spend(reply.Usage); t.isTask() && reply.Usage.Input > 0 {
				t.sink.Describe("", &timeline.Fill{Used: reply.Usage.Input + reply.Usage.Output, Size: t.capacity})
			}
		}
		switch {
		case len(reply.Parts) > 0:
			return reply, err
		case fault.Is(err, fault.Rejected) && t.giveUpPDFs():
		case !fault.Is(err, fault.ContextFull) || hopeless || attempt >= maxFitAttempts || len(t.past.turns)+len(t.Attachments) == 0 && (!t.isTask() || t.round == 1):
			return reply, err
		default:
			t.capacity = min(t.capacity, fixed+t.past.tokens()) / 2
			t.enclosure = t.enclose(t.Attachments)
		}
	}
}

func (t *turn) instructions() string {
	text := t.Agent.Instructions()
	if t.isTask() && !t.Agent.Deleted() {
		text += "\n\n" + taskPrompt
	}
	if t.Folder != "" && !t.Agent.Deleted() {
		text += fmt.Sprintf("\n\nYou work in the folder %q, on %s. Paths are relative to it, and @PATH in a message names one of its files.", t.Folder, runtime.GOOS)
	}
	return text
}

// present is the turn so far.
func (t *turn) present(items []timeline.Item) []wire.Message {
	messages := t.exchange(t.message(t.Message, t.enclosure), unsummarised(items[1:]))
	t.forgetOldReads(messages)
	return messages
}

// exchange is a user's message, and then one for each round and for each message that steered.
func (t *turn) exchange(first wire.Message, items []timeline.Item) []wire.Message {
	messages := []wire.Message{first}
	round := 0
	for _, item := range items {
		if item.Kind == timeline.User {
			messages = append(messages, userMessage(item.Text))
		}
		part, isPart := t.partOf(item)
		if !isPart {
			continue
		}
		if item.Round != round || messages[len(messages)-1].Role == wire.User {
			messages, round = append(messages, wire.Message{Role: wire.Assistant}), item.Round
		}
		last := &messages[len(messages)-1]
		last.Parts = append(last.Parts, part)
	}
	return messages
}

func (t *turn) partOf(item timeline.Item) (wire.Part, bool) {
	part := wire.Part{Text: item.Text, Links: item.Links, Opaque: item.Opaque, Producer: item.Producer}
	switch call := item.Call; {
	case call != nil:
		part.Kind, part.Text, part.Links = wire.ToolCall, "", nil
		if call.ByProvider {
			part.Kind = wire.ProviderTool
		}
		part.Call, part.Result = &wire.Call{ID: call.ID, Name: call.Tool, Arguments: call.Arguments}, t.resultOf(item)
	case item.Kind == timeline.Assistant:
		part.Kind = wire.Text
	case item.Kind == timeline.Reasoning:
		part.Kind = wire.Reasoning
	}
	return part, part.Kind != ""
}

func weigh(messages []wire.Message, tools []tool.Spec) (tokens int) {
	for _, message := range messages {
		for _, part := range message.Parts {
			if tokens += estimate(part.Text); part.Call != nil {
				tokens += estimate(part.Call.Arguments) + weighResult(part.Result)
			}
		}
	}
	for _, spec := range tools {
		tokens += estimate(spec.Description) + len(spec.Schema)/3
	}
	return tokens
}

func weighResult(result *tool.Result) int {
	return estimate(result.Text) + len(result.Files)*mostPictureTokens
}

var itemKinds = map[wire.PartKind]timeline.Kind{
	wire.Text: timeline.Assistant, wire.File: timeline.Assistant, wire.Reasoning: timeline.Reasoning,
	wire.ToolCall: timeline.Tool, wire.ProviderTool: timeline.Tool,
}

// record stores a round, and reports whether the model called a tool. Unless the reply goes on, none will run.
func (t *turn) record(ctx context.Context, reply wire.Reply, goesOn bool) (called bool, err error) {
	first := t.nextSeq
	t.nextSeq += len(reply.Parts)
	var calls []timeline.Item
	for i, part := range reply.Parts {
		item := timeline.Item{
			Seq: first + i, Round: t.round, Kind: itemKinds[part.Kind], Text: part.Text, Links: part.Links,
			Opaque: part.Opaque, Producer: part.Producer,
		}
		if part.Call != nil {
			item.Call = &timeline.Call{ID: part.Call.ID, Tool: part.Call.Name, Arguments: part.Call.Arguments, State: timeline.CallCancelled}
		}
		switch {
		case part.Kind == wire.ToolCall && goesOn:
			item.Kind = tool.ItemKind(part.Call.Name)
			calls = append(calls, item)
			continue
		case part.Kind == wire.ProviderTool && part.Call != nil:
			item.Call.ByProvider = true
			item, err = engine.WithResult(t.sink, item, *cmp.Or(part.Result, &tool.Result{}))
		case part.File != nil:
			item.Files, err = engine.KeepAll(t.sink, []tool.File{*part.File})
		}
		if err != nil {
			return false, err
		}
		t.sink.Put(item)
	}
	if len(calls) > 0 {
		err = t.admit(ctx, calls)
	}
	t.noteLeftOut(reply)
	if len(reply.Parts) > 0 {
		t.noteAttachments(reply)
	}
	return len(calls) > 0, err
}

// replySink streams a reply's parts into the items from first on.
type replySink struct {
	engine.Sink
	first int
}

func (s replySink) Delta(part int, kind wire.PartKind, text string) {
	s.Append(s.first+part, itemKinds[kind], text)
}

func (s replySink) Retrying(activity timeline.Activity) { s.Show(&activity) }

// quietSink is for requests whose text is not part of the reply.
type quietSink struct{}

func (quietSink) Delta(int, wire.PartKind, string) {}
func (quietSink) Retrying(timeline.Activity)       {}

func userMessage(text string) wire.Message {
	return wire.Message{Role: wire.User, Parts: []wire.Part{{Kind: wire.Text, Text: text}}}
}

func textOf(reply wire.Reply, separator string) string {
	var texts []string
	for _, part := range reply.Parts {
		if part.Kind == wire.Text {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, separator)
}
