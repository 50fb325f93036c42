package api

import (
	"context"

	"parley/internal/agent"
)

// Agents are those who answer.
type Agents struct{ caller }

// List returns the agents in order, each with the models that it may use.
func (s Agents) List(ctx context.Context) ([]agent.Agent, error) {
	return s.backend.Conversations.Agents(ctx, s.owner)
}
