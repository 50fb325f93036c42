// Package chat is the engine of chat agents: it shows a model the conversation,
// streams its reply, and runs the tools that it calls, round by round.
package chat

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/internal/access"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
)

// maxRounds is how often one reply asks the model. Answering a card starts the count again.
const maxRounds = 20

// Endpoints says where a model is served, and with which of its provider's keys.
type Endpoints interface {
	EndpointWith(ctx context.Context, owner string, model provider.Model, keys map[string]string) (wire.Endpoint, error)
}

// Engine runs chat turns.
type Engine struct {
	Endpoints Endpoints
	Toolbox   Toolbox
	Files     Files
}

// turn is one run of the engine.
type turn struct {
	engine.Job
	Engine
	endpoint  wire.Endpoint
	sink      engine.Sink
	tools     toolset
	past      *past
	enclosure *enclosure
	// refusedPDFs names those that the provider would not take as they are.
	refusedPDFs []string
	// admitted are the calls that are committed as running, and have yet to begin.
	admitted []timeline.Item

	// capacity is the model's context in tokens, or less once the server has said that it is full.
	capacity int
	// nextSeq and round follow the turn's last item.
	nextSeq, round int
	numbering      sync.Mutex
	// rounds counts those since the user last spoke or answered, or in a task all of the turn's.
	rounds int
}

// Run implements engine.Engine.
func (e Engine) Run(ctx context.Context, job engine.Job, sink engine.Sink) (err error) {
	t := &turn{Job: job, Engine: e, sink: sink, capacity: contextOf(job.Model)}
	t.enclosure = t.enclose(job.Attachments)
	for _, item := range sink.Items() {
		t.nextSeq, t.round = item.Seq+1, max(t.round, item.Round)
	}
	if t.endpoint, err = e.endpointFor(ctx, job); err != nil {
		return err
	}
	if t.past, err = t.recall(ctx); err != nil {
		return err
	}
	t.equip(ctx)
	for {
		if err := t.runCalls(ctx); err != nil {
			return err
		}
		if items := sink.Items(); unknownRounds(items) >= maxUnknownRounds {
			t.put(unknownToolsNotice(items, t.tools, job.Agent.Editable))
			return nil
		}
		if _, err := t.hear(); err != nil || t.overspent() {
			return err
		}
		denied := !t.isTask() && slices.ContainsFunc(t.sink.Items(), func(item timeline.Item) bool { return item.Is(timeline.CallDenied) })
		if t.round, t.rounds = t.round+1, t.rounds+1; t.isTask() {
			t.rounds = t.round
		}
		wordsOnly := denied || t.lastRound()
		reply, err := t.ask(ctx, wordsOnly)
		goesOn := err == nil && !wordsOnly && !reply.Truncated
		called, recordErr := t.record(ctx, reply, goesOn)
		if err = cmp.Or(recordErr, err); err == nil && goesOn && !called && !reply.Continues {
			called, err = t.hear() // the answer may have been corrected as it was written
		}
		if err != nil || !goesOn || !called && !reply.Continues {
			return t.conclude(reply, err)
		}
	}
}

// endpointFor has the agent's own key or else the house's, and the job's meter.
func (e Engine) endpointFor(ctx context.Context, job engine.Job) (wire.Endpoint, error) {
	endpoint, err := e.Endpoints.EndpointWith(ctx, access.House, job.Model, job.Agent.Agent.Keys)
	endpoint.Meter = job.Meter(endpoint.Provider, job.Model)
	return endpoint, err
}

// Steers implements engine.Steerer.
func (Engine) Steers(engine.Seat) bool { return true }

// hear takes in the messages that are to steer the turn, between two rounds.
func (t *turn) hear() (some bool, err error) {
	for {
		_, heard, err := t.sink.Hear(t.nextSeq, t.round)
		if !heard {
			return some, err
		}
		some, t.nextSeq, t.rounds = true, t.nextSeq+1, 0
	}
}

// reserve returns the Seq for an item of a running call. Only those number items meanwhile.
func (t *turn) reserve() int {
	t.numbering.Lock()
	defer t.numbering.Unlock()
	t.nextSeq++
	return t.nextSeq - 1
}

// put adds an item after the others.
func (t *turn) put(item timeline.Item) {
	item.Seq = t.nextSeq
	t.nextSeq++
	t.sink.Put(item)
}

// conclude explains a reply that ends without a whole answer.
func (t *turn) conclude(reply wire.Reply, err error) error {
	if err != nil && !fault.Is(err, fault.EmptyReply) {
		return err
	}
	items := t.sink.Items()
	wrote := slices.ContainsFunc(items, func(item timeline.Item) bool {
		return item.Kind == timeline.Assistant && (strings.TrimSpace(item.Text) != "" || len(item.Files) > 0)
	})
	calls := toolNames(items, func(call timeline.Call) bool {
		return call.State != timeline.CallCancelled && call.State != timeline.CallDenied
	})
	switch {
	case t.isTask() && t.lastRound():
		t.put(engine.Notice(timeline.RoundLimit, nil))
	case reply.Truncated:
		t.put(engine.Notice(timeline.OutputLimit, nil))
	case wrote:
	case len(calls) > 0:
		t.put(engine.Notice(timeline.NoAnswer, map[string]string{"calls": strconv.Itoa(len(calls)), "names": listOf(calls)}))
	default:
		return emptyReply(t.endpoint)
	}
	return nil
}

func toolNames(items []timeline.Item, wanted func(timeline.Call) bool) (names []string) {
	for _, item := range items {
		if item.Call != nil && wanted(*item.Call) {
			names = append(names, item.Call.Tool)
		}
	}
	return names
}

// listOf names each once.
func listOf(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

func emptyReply(endpoint wire.Endpoint) error {
	return fault.New(fault.EmptyReply, "%s ended the reply without an answer. Retry, or choose another model.", endpoint.Name).
		With("provider", endpoint.Name)
}
