package conversation

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"parley/internal/agent"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/team"
)

// lead is a run as the tools that delegate see it.
type lead struct{ r *run }

func (l lead) Delegate(ctx context.Context, to agent.Offer, task string) (tool.Result, error) {
	return l.r.delegate(ctx, to, task, nil)
}

func (l lead) FollowUp(ctx context.Context, task timeline.Conversation, message string) (tool.Result, error) {
	return l.r.followUp(ctx, task, message)
}

func (l lead) Accept(ctx context.Context, id string) (string, error) {
	return l.r.Accept(ctx, l.r.owner, id)
}

func (l lead) Cancel(ctx context.Context, id string) error { return l.r.Cancel(ctx, l.r.owner, id) }

func (l lead) Tasks(ctx context.Context) ([]timeline.Conversation, error) {
	below, err := l.r.Below(ctx, l.r.owner, l.r.id)
	return slices.DeleteFunc(below, func(c timeline.Conversation) bool { return c.Parent != l.r.id }), err
}

// members returns those of some agents that still exist.
func (m *Manager) members(ctx context.Context, owner string, ids []string) ([]agent.Offer, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	roster, err := m.Agents.Roster(ctx, owner)
	return slices.DeleteFunc(roster.Offers, func(o agent.Offer) bool { return !slices.Contains(ids, o.Agent.ID) }), err
}

// teamTools are those that begin other conversations. They can be listed with no run, and called only with one.
func (m *Manager) teamTools(ctx context.Context, owner string, who agent.Offer, r *run) ([]tool.Tool, error) {
	if len(who.Agent.Delegates) == 0 {
		return workflowTools(who, r), nil
	}
	roster, err := m.Agents.Roster(ctx, owner)
	return append(team.Tools(lead{r}, roster.DelegatesOf(who.Agent)), workflowTools(who, r)...), err
}

// delegateForUser is the whole of a turn whose message names its agents.
func (r *run) delegateForUser(turn timeline.Turn, message timeline.Item) error {
	members, err := r.members(r.work, r.owner, turn.Delegates)
	failures := make([]error, len(members))
	var all sync.WaitGroup
	for i, to := range members {
		arguments, _ := json.Marshal(map[string]string{"agent": to.Agent.Name, "task": message.Text})
		item := timeline.Item{Seq: lentSeq + i, Kind: timeline.DelegationItem, Call: &timeline.Call{ID: timeline.NewID(), Tool: tool.Delegate, Arguments: string(arguments)}}
		all.Go(func() {
			_, failures[i] = r.runCall(r.work, item, func(ctx context.Context) (tool.Result, error) {
				return r.delegate(ctx, to, message.Text, message.Attachments)
			})
		})
	}
	all.Wait()
	return errors.Join(append(failures, err)...)
}
