package store

import (
	"context"

	"parley/internal/agent"
)

// Agents returns the owner's agents in order, without their models.
func (s *Store) Agents(ctx context.Context, owner string) ([]agent.Agent, error) {
	rows, err := s.read.Agents(ctx, owner)
	agents := make([]agent.Agent, len(rows))
	for i, row := range rows {
		agents[i] = agent.Agent{
			ID: row.ID, Name: row.Name, Description: row.Description, Instructions: row.Instructions, DefaultModel: row.DefaultModel,
		}
	}
	return agents, explain(err)
}
