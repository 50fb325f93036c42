package conversation

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// opening is what a turn starts from.
type opening struct {
	protocol.Send
	// draft is the conversation whose composer it came from.
	draft string
	// added are from a composer, and copies from another message.
	added  []store.Placed
	copies []timeline.Attachment
	// queued is the message in the queue, which leaves that in the same commit.
	queued *store.Queued
	via    timeline.Via
	// unprompted is set when a coding agent has begun by itself.
	unprompted bool
}

func (o opening) clearDraft(owner string) func(*store.Tx) error {
	if o.Held {
		return func(tx *store.Tx) error { return tx.TrimDraft(owner, o.draft, o.Text) }
	} else if !o.ClearDraft {
		return all(nil)
	}
	return func(tx *store.Tx) error { return tx.SaveDraft(owner, o.draft, "") }
}

func (l *live) tookFiles(o opening) {
	for _, placed := range o.added {
		l.Shelf.Changed(l.owner, placed.Conversation)
	}
}

// vet finds what a message would be answered with, and changes nothing.
func (l *live) vet(ctx context.Context, c timeline.Conversation, last timeline.Turn, o opening) (files gathered, who agent.Offer, model provider.Model, err error) {
	if err = l.checkOpen(ctx, c); err == nil && o.Replaces != "" && last.Budget != nil {
		err = fault.BadRequest("a task's turns are not regenerated or edited; send a new message, or fork")
	}
	if err == nil {
		files, err = l.gather(ctx, last, o)
	}
	if err == nil {
		who, model, err = l.answerer(ctx, c, last, o.Send)
	}
	if err == nil {
		err = l.checkPowers(l.owner, c, who)
	}
	return files, who, model, err
}

// start commits a turn that follows or replaces last, which is zero in a new conversation.
func (l *live) start(ctx context.Context, c timeline.Conversation, last timeline.Turn, o opening) (protocol.Sent, error) {
	files, who, model, err := l.vet(ctx, c, last, o)
	if err != nil {
		return protocol.Sent{}, err
	}
	c.Pace = paceFrom(c.Pace, who, o)
	handedOver := last.ID != "" && who.Agent.ID != c.Agent
	if c, err = l.seated(ctx, c, who, o.Send); err != nil {
		return protocol.Sent{}, err
	}
	turn, err := l.newTurn(c, last, who, model, o.Send)
	if err != nil {
		return protocol.Sent{}, err
	}
	restored, err := l.restoredSince(ctx, last, &turn)
	if err != nil {
		return protocol.Sent{}, err
	}
	dequeue := all(nil)
	if o.queued != nil {
		turn.ID, dequeue = o.queued.ID, removing(&c, *o.queued)
	}
	// Only the newest message's cards can be answered.
	overtaken, err := l.closeWaiting(ctx, last, timeline.Superseded, timeline.Withdrawn)
	if err != nil {
		return protocol.Sent{}, err
	}
	items := []timeline.Item{{Kind: timeline.User, Text: o.Text, Attachments: files.all(), Values: restored, Via: o.via}}
	if handedOver {
		items = append(items, timeline.Item{Kind: timeline.Notice, Notice: timeline.HandedOver, Values: map[string]string{"from": last.AgentName, "to": who.Agent.Name}})
		c.Goal = nil
	}
	for i := range items {
		items[i].ID, items[i].Turn, items[i].Seq, items[i].CreatedAt = timeline.NewID(), turn.ID, i, turn.StartedAt
	}
	if last.ID == "" {
		c.AutoTitle = !who.IsWorkflow()
	} else if err := l.retitle(ctx, &c, turn, items); err != nil {
		return protocol.Sent{}, err
	}
	c.Agent, c.Status, c.LastMessageAt = turn.Agent, turn.Status, turn.StartedAt
	if !o.unprompted && o.queued == nil && o.via == "" {
		c.Unread, c.Archived = 0, false
	}

	steps := []func(*store.Tx) error{
		overtaken.save,
		func(tx *store.Tx) error { return tx.SaveTurn(l.owner, l.id, turn) },
		func(tx *store.Tx) error { return tx.SaveItems(l.owner, items) },
		func(tx *store.Tx) error { return files.save(tx, l.key, turn.ID) },
		dequeue, l.receipt(o), o.clearDraft(l.owner),
	}
	if w, _ := answering(c, who); turn.Workflow != "" {
		steps = append(steps, func(tx *store.Tx) error { return tx.BeginRun(l.owner, l.id, turn.ID, w.ID) })
	}
	if o.Choices != nil && c.Parent == "" {
		// Tools are picked for one conversation only.
		kept := timeline.Choices{Profile: o.Choices.Profile, Settings: o.Choices.Settings}
		steps = append(steps, func(tx *store.Tx) error { return tx.SaveChoices(l.owner, c.Workspace.Project, turn.Agent, kept) })
	}
	if handedOver {
		// What was allowed to one agent is not allowed to the next.
		steps = append(steps, func(tx *store.Tx) error { return tx.ClearGrants(l.id) })
	}
	if err := l.commit(c, steps...); err != nil {
		return protocol.Sent{}, err
	}
	overtaken.publish()
	l.tookFiles(o)
	if l.publishTurn(turn, items...); c.Queued > 0 || o.queued != nil {
		l.publishQueue()
	}
	if handedOver {
		go l.releaseAgent(last, turn)
	}
	l.launch(c, who, model, turn, items)
	return protocol.Sent{Conversation: c, Turn: turn}, nil
}

// paceFrom ends a countdown. A message of the user's begins the budget again.
func paceFrom(p timeline.Pace, who agent.Offer, o opening) timeline.Pace {
	if p.Task, p.ContinueAt, p.Limited = p.Task || who.Agent.Coding != nil, 0, false; o.via == timeline.Continuation {
		p.Continued++
	} else if !o.unprompted {
		p.Continued, p.Spent = 0, 0
	}
	return p
}

// releaseAgent ends a coding agent that a chat agent has taken over from. Between two coding agents, their engine does that.
func (l *live) releaseAgent(last, next timeline.Turn) {
	if last.Coding && !next.Coding {
		l.Coding.Release(l.id)
	}
}

// seated returns the conversation with the turn's choices, and with a scratch folder for a coding agent that has no other.
func (l *live) seated(ctx context.Context, c timeline.Conversation, who agent.Offer, send protocol.Send) (_ timeline.Conversation, err error) {
	if c.Choices, err = l.choices(ctx, l.owner, c, who, send.Choices); err != nil || who.Agent.Coding == nil {
		return c, err
	}
	if send.Model != "" {
		settings := map[string]string{}
		maps.Copy(settings, c.Choices.Settings)
		settings[string(agent.ModelSetting)], c.Choices.Settings = send.Model, settings
	}
	if c.Workspace.Path == "" {
		c.Workspace, _, err = l.Places.Open(ctx, l.owner, l.id, protocol.Where{Place: timeline.Temporary}, "")
	}
	return c, err
}

func (l *live) newTurn(c timeline.Conversation, last timeline.Turn, who agent.Offer, model provider.Model, send protocol.Send) (timeline.Turn, error) {
	turn := timeline.Turn{
		ID: timeline.NewID(), Position: last.Position + 1, Version: 1, Status: timeline.Running, StartedAt: timeline.Now(),
		Agent: who.Agent.ID, AgentName: who.Agent.Name, Coding: who.Agent.Coding != nil, Profile: c.Choices.Profile, Path: c.Workspace.Path,
		Model: model.Ref, ModelName: model.Name, Depth: cmp.Or(send.Depth, timeline.Fast),
		Search: slices.Contains(l.seat(l.owner, c, who).Agent.Agent.Tools, tool.WebSearch),
	}
	if turn.Depth != timeline.Fast && turn.Depth != timeline.Deep {
		return turn, fault.BadRequest("depth must be fast or deep")
	}
	if turn.Delegates = send.Delegates; len(turn.Delegates) > 0 {
		turn.Model, turn.ModelName = last.Model, ""
	} else if w, answers := answering(c, who); answers {
		turn.Workflow, turn.ModelName = w.Name, ""
	}
	if c.Task && !turn.Coding {
		turn.Budget = &timeline.Budget{Rounds: c.Budget.Rounds, Cost: c.Budget.Cost - c.Spent}
	}
	if send.Search != nil {
		turn.Search = *send.Search && !who.Deleted()
	}
	if c.Delegation != nil && slices.Contains(c.Delegation.Barred, tool.WebSearch) {
		turn.Search = false
	}
	if send.Replaces != "" && last.ID != "" {
		turn.Position, turn.Version = last.Position, last.Versions+1
	}
	turn.Versions = turn.Version
	return turn, nil
}
