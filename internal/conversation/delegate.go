package conversation

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// The limits of a tree of delegations.
const (
	maxDepth   = 3
	maxAtWork  = 8
	maxPerRoot = 200
)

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
	if d.Barred, err = r.barredBelow(ctx, parent, to); err != nil {
		return tool.Result{}, err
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
