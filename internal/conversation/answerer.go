package conversation

import (
	"cmp"
	"context"
	"strings"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/timeline"
)

// answerer picks the agent, and for a chat agent the model: the one asked for, else the last one
// used while it is there and allowed, else the agent's default.
func (l *live) answerer(ctx context.Context, c timeline.Conversation, last timeline.Turn, send protocol.Send) (who agent.Offer, model provider.Model, err error) {
	roster, err := l.Agents.Roster(ctx, l.owner)
	if err != nil {
		return who, model, err
	}
	if strings.HasPrefix(c.Agent, timeline.ImportedAgent) && cmp.Or(send.Agent, c.Agent) == c.Agent {
		c.Agent, send.Agent = "", "" // as in a new conversation, the first card answers
	}
	if who = roster.Of(c); c.Agent == "" || send.Agent != "" && send.Agent != c.Agent {
		if who, err = roster.ToStart(send.Agent); err != nil {
			return who, model, err
		}
	} else if who.Deleted() {
		if err := l.Agents.Withdrawn(ctx, c, last.AgentName); err != nil {
			return who, model, err
		}
	}
	if who.Agent.Coding != nil || len(send.Delegates) > 0 {
		return who, model, nil
	} else if who.Deleted() && last.Coding {
		return who, model, fault.New(fault.NoAgent, "%s has been deleted. Choose another agent to go on with.", last.AgentName)
	}
	model, err = l.modelFor(ctx, c, last, who, send)
	if _, answers := answering(c, who); answers && err != nil && send.Model == "" {
		return who, provider.Model{}, nil // its steps may need none
	}
	return who, model, err
}

func (l *live) modelFor(ctx context.Context, c timeline.Conversation, last timeline.Turn, who agent.Offer, send protocol.Send) (model provider.Model, err error) {
	// A model need not be listed to be served, so these are tried as they are.
	usuals := []string{last.Model, who.Agent.DefaultModel}
	if who.Agent.ID != c.Agent {
		usuals = usuals[1:]
	}
	for _, usual := range usuals {
		if send.Model == "" && usual != "" && who.Agent.Allows(usual) {
			if model, err = l.Models.Resolve(ctx, access.House, usual); !fault.Is(err, fault.ModelGone) {
				return model, err
			}
		}
	}
	model, err = l.Models.Resolve(ctx, access.House, cmp.Or(send.Model, who.DefaultModel))
	if err == nil && !who.Agent.Allows(model.Ref) {
		err = fault.New(fault.ModelNotAllowed, "%s does not allow %s. Choose one of its models.", who.Agent.Name, model.Ref).With("model", model.Ref)
	}
	return model, err
}
