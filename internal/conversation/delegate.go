package conversation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// The limits of a tree of delegations.
const (
	maxDepth   = 3
	maxAtWork  = 8
	maxPerRoot = 200
)

var errTaskEnded = fault.New(fault.TaskEnded, "This delegated task has ended, and takes no more messages. Fork it to go on from here.")

// checkOpen refuses work in a task that has ended, or below one that was cancelled.
func (l *live) checkOpen(ctx context.Context, c timeline.Conversation) error {
	if c.Delegation == nil {
		return nil
	} else if c.Delegation.State != timeline.Open {
		return errTaskEnded
	}
	above, err := l.above(ctx, c)
	if slices.ContainsFunc(above, isCancelled) {
		return errTaskEnded
	}
	return err
}

func (l *live) above(ctx context.Context, c timeline.Conversation) (above []timeline.Conversation, err error) {
	for i := 0; c.Delegation != nil && err == nil && i < len(c.Delegation.Line); i++ {
		above = append(above, timeline.Conversation{})
		above[i], err = l.Store.Conversation(ctx, l.owner, c.Delegation.Line[i])
	}
	return above, err
}

// withRoom starts work below a conversation unless its tree is full.
func (m *Manager) withRoom(ctx context.Context, owner string, parent timeline.Conversation, adds int, start func() error) error {
	m.delegating.Lock()
	defer m.delegating.Unlock()
	tree, err := m.Store.Below(ctx, owner, timeline.Conversation{ID: parent.Root()})
	switch all := len(tree); {
	case err != nil:
		return err
	case all+adds > maxPerRoot:
		return fmt.Errorf("a conversation may delegate %d tasks in all; do this one yourself", maxPerRoot)
	case len(slices.DeleteFunc(tree, atRest)) >= maxAtWork:
		return fmt.Errorf("%d delegated tasks are at work already, which is the limit; wait for one", maxAtWork)
	}
	return start()
}

func atRest(c timeline.Conversation) bool { return c.Status.Ended() && c.ContinueAt == 0 }

// delegate begins a child of the run's conversation, in its workspace, and returns its answer.
func (r *run) delegate(ctx context.Context, to agent.Offer, task string, files []timeline.Attachment) (tool.Result, error) {
	if id := tool.Around(ctx).Marked[timeline.ChildValue]; id != "" {
		if begun, err := r.Store.Conversation(ctx, r.owner, id); err == nil {
			return r.rejoin(ctx, begun)
		} else if !fault.Is(err, fault.NotFound) {
			return tool.Result{}, err
		}
	}
	parent, err := r.Store.Conversation(ctx, r.owner, r.id)
	if err != nil {
		return tool.Result{}, err
	}
	d := timeline.Delegation{State: timeline.Open, Line: []string{r.id}, Intent: firstTitle(task, nil)}
	if to.IsWorkflow() {
		d.Intent = to.Agent.Name
	}
	if parent.Delegation != nil {
		d.Line = append(slices.Clone(parent.Delegation.Line), r.id)
	}
	if len(d.Line) > maxDepth {
		return tool.Result{}, fmt.Errorf("delegation goes %d levels deep at most; do this yourself", maxDepth)
	}
	if d.Barred, err = r.barred(ctx, parent); err != nil {
		return tool.Result{}, err
	}
	if to.IsWorkflow() && !slices.Contains(r.job.Agent.Agent.Tools, tool.Computer) {
		d.Barred = append(d.Barred, tool.Computer) // which is off until it is switched on for an agent
	}
	if r.job.Turn.Workflow != "" {
		// Below itself it neither answers nor is a tool, so it cannot loop.
		kept, err := r.Store.RunOf(ctx, r.job.Turn.ID)
		if d.Barred = append(d.Barred, agent.WorkflowMark+kept.Workflow); err != nil {
			return tool.Result{}, err
		}
	}
	changesFiles := func(name string) bool {
		return name == tool.RunCommand || name == tool.WriteFile || name == tool.EditFile
	}
	if at := slices.IndexFunc(d.Barred, changesFiles); at >= 0 && to.Agent.Coding != nil {
		return tool.Result{}, fmt.Errorf("%s is switched off here, and a coding agent such as %s cannot be kept from it", d.Barred[at], to.Agent.Name)
	} else if r.overspent() {
		return tool.Result{}, errors.New("the budget of cost is used up, so nothing more can be delegated")
	}
	child := r.Blank(d.Intent, true)
	child.Parent, child.Delegation, child.Agent, child.Workspace = r.id, &d, to.Agent.ID, parent.Workspace
	if parent.Task {
		child.Budget, child.AutoContinue = parent.Budget, parent.AutoContinue
	}
	o := opening{Send: protocol.Send{Text: task, Depth: r.job.Turn.Depth}, copies: files}
	if to.Agent.Coding == nil && to.Agent.DefaultModel == "" && to.Agent.Allows(r.job.Model.Ref) {
		o.Model = r.job.Model.Ref
	}
	// First, so that no crash leaves a child that its parent's timeline does not lead to.
	if err := tool.Around(ctx).Mark(map[string]string{timeline.ChildValue: child.ID}); err != nil {
		return tool.Result{}, err
	}
	var sent protocol.Sent
	err = r.withRoom(ctx, r.owner, parent, 1, func() error {
		return r.do(r.owner, child.ID, func(l *live) (err error) {
			sent, err = l.start(ctx, child, timeline.Turn{}, o)
			return err
		})
	})
	if err != nil {
		return tool.Result{}, err
	}
	return r.awaitAnswer(ctx, child.ID, sent.Turn.ID)
}

// barred returns the tools and servers that are switched off for the run: by a rule, in its conversation, or above it.
func (r *run) barred(ctx context.Context, c timeline.Conversation) (names []string, err error) {
	roster, err := r.Agents.Roster(ctx, r.owner)
	usual, seated := roster.Of(c).Agent, r.job.Agent.Agent
	for name, rule := range seated.Rules {
		if rule == agent.Never {
			names = append(names, name)
		}
	}
	for _, name := range usual.Tools {
		if !slices.Contains(seated.Tools, name) || name == tool.WebSearch && !r.job.Turn.Search {
			names = append(names, name)
		}
	}
	for _, name := range usual.Servers {
		if !slices.Contains(seated.Servers, name) {
			names = append(names, agent.ServerMark+name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), err
}

func (r *run) followUp(ctx context.Context, child timeline.Conversation, message string) (tool.Result, error) {
	if !child.Delegation.Ran {
		return tool.Result{}, errors.New("that task has not run, so there is nothing to follow up; delegate it anew")
	}
	if err := tool.Around(ctx).Mark(map[string]string{timeline.ChildValue: child.ID}); err != nil {
		return tool.Result{}, err
	}
	var sent protocol.Sent
	err := r.withRoom(ctx, r.owner, child, 0, func() (err error) {
		sent, err = r.Send(ctx, r.owner, protocol.Send{Conversation: child.ID, Text: message, Depth: r.job.Turn.Depth})
		return err
	})
	if err != nil {
		return tool.Result{}, err
	}
	return r.awaitAnswer(ctx, child.ID, sent.Turn.ID)
}

func (m *Manager) withTask(ctx context.Context, owner, id string, step func(*live, timeline.Conversation) error) error {
	return m.with(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		if c.Delegation == nil {
			return fault.BadRequest("that conversation was not delegated")
		}
		return step(l, c)
	})
}

// Accept ends a delegated task, and returns its result. Accepting again returns the same.
func (m *Manager) Accept(ctx context.Context, owner, id string) (string, error) {
	var result tool.Result
	err := m.withTask(ctx, owner, id, func(l *live, c timeline.Conversation) (err error) {
		last, err := l.lastTurn(ctx, c)
		if err != nil {
			return err
		} else if c.Delegation.State == timeline.Accepted {
			result, err = l.report(ctx, c, last.Position)
			return err
		} else if err := l.checkOpen(ctx, c); err != nil {
			return err
		} else if !c.Status.Ended() || c.Queued > 0 {
			return errBusy
		}
		if result, err = l.report(ctx, c, last.Position); err != nil {
			return err
		}
		c.Delegation.State, c.ContinueAt = timeline.Accepted, 0
		return l.commit(c)
	})
	return result.Text, err
}

// Cancel ends a delegated task for good, and stops all work below it.
func (m *Manager) Cancel(ctx context.Context, owner, id string) error {
	ctx = context.WithoutCancel(ctx)
	var cancelled timeline.Conversation
	err := m.withTask(ctx, owner, id, func(l *live, c timeline.Conversation) error {
		if cancelled = c; c.Delegation.State == timeline.Accepted {
			return errTaskEnded
		}
		return l.markCancelled(ctx, c)
	})
	if err != nil {
		return err
	}
	// No child begins from here on, and one that is beginning is saved first.
	m.delegating.Lock()
	below, err := m.Store.Below(ctx, owner, cancelled)
	m.delegating.Unlock()
	for _, c := range below {
		err = errors.Join(err, m.with(ctx, owner, c.ID, func(l *live, c timeline.Conversation) error { return l.markCancelled(ctx, c) }))
	}
	for _, c := range append(below, cancelled) {
		err = errors.Join(err, m.stop(ctx, owner, c.ID, false))
		m.Coding.Release(c.ID)
	}
	return err
}

// finishCancels completes each Cancel that a crash left with a card or a queue below it.
func (m *Manager) finishCancels(queues []store.Timer) {
	cards, err := m.Store.Waiting(m.ctx)
	left := slices.Clone(queues)
	for _, card := range cards {
		left = append(left, store.Timer{Owner: card.Owner, Conversation: card.Conversation})
	}
	for _, at := range left {
		var line []timeline.Conversation
		err = errors.Join(err, m.with(m.ctx, at.Owner, at.Conversation, func(l *live, c timeline.Conversation) (err error) {
			line, err = l.above(m.ctx, c)
			line = append(line, c)
			return err
		}))
		if top := slices.IndexFunc(line, isCancelled); top >= 0 {
			err = errors.Join(err, m.Cancel(m.ctx, at.Owner, line[top].ID))
		}
	}
	if err != nil && m.ctx.Err() == nil {
		slog.Warn("finish cancelling tasks", "error", err)
	}
}

func isCancelled(c timeline.Conversation) bool {
	return c.Delegation != nil && c.Delegation.State == timeline.Cancelled
}

func (l *live) markCancelled(ctx context.Context, c timeline.Conversation) error {
	queue, err := l.queue(ctx, c)
	if err != nil || c.Delegation.State != timeline.Open {
		return err
	}
	c.Delegation.State, c.ContinueAt = timeline.Cancelled, 0
	remove := removing(&c, queue...)
	if err = l.commitQueue(c, remove); err == nil && l.running() {
		l.run.cancel(engine.ErrStopped)
	}
	return err
}

// Below returns what a conversation has delegated, at any depth, oldest first.
func (m *Manager) Below(ctx context.Context, owner, id string) ([]timeline.Conversation, error) {
	c, err := m.Store.Conversation(ctx, owner, id)
	if err != nil {
		return nil, err
	}
	return m.Store.Below(ctx, owner, c)
}
