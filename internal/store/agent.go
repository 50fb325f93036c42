package store

import (
	"context"
	"errors"

	"parley/internal/agent"
	"parley/internal/store/db"
)

// Agents returns the owner's agents, oldest first.
func (s *Store) Agents(ctx context.Context, owner string) ([]agent.Agent, error) {
	rows, err := s.read.Agents(ctx, owner)
	agents := make([]agent.Agent, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		// A record may lack what it has no use for.
		agents[i] = agent.Agent{
			ID: rows[i].ID, Models: []string{}, Tools: []string{}, Servers: []string{}, Skills: []string{},
			Keys: map[string]string{}, Rules: map[string]agent.Rule{},
		}
		err = decode(rows[i].Record, &agents[i])
	}
	return agents, explain(err)
}

// SaveAgents creates or replaces agents.
func (tx *Tx) SaveAgents(owner string, agents ...agent.Agent) (err error) {
	for i := 0; err == nil && i < len(agents); i++ {
		err = tx.q.SaveAgent(tx.ctx, agents[i].ID, owner, encode(agents[i]))
		if coding := agents[i].Coding; err == nil && coding != nil && coding.Known != "" {
			err = tx.q.SaveFoundAgent(tx.ctx, owner, coding.Known)
		}
	}
	return err
}

// DeleteAgent removes an agent. Its conversations stay.
func (tx *Tx) DeleteAgent(owner, id string) error { return tx.q.DeleteAgent(tx.ctx, owner, id) }

type projectDetail struct {
	Folder string   `json:"folder,omitempty"`
	Copy   []string `json:"copy,omitempty"`
	Setup  string   `json:"setup,omitempty"`
}

// Projects returns the owner's projects, and the id of the current one, which may be gone.
func (s *Store) Projects(ctx context.Context, owner string) (projects []agent.Project, current string, err error) {
	rows, err := s.read.Projects(ctx, owner)
	projects = make([]agent.Project, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		var d projectDetail
		err = decode(rows[i].Detail, &d)
		projects[i] = agent.Project{ID: rows[i].ID, Name: rows[i].Name, Instructions: rows[i].Instructions, Folder: d.Folder, Copy: d.Copy, Setup: d.Setup}
	}
	if err == nil {
		current, err = s.read.CurrentProject(ctx, owner)
	}
	return projects, current, explain(err)
}

// SaveProject creates or replaces a project.
func (tx *Tx) SaveProject(owner string, p agent.Project) error {
	return tx.q.SaveProject(tx.ctx, db.SaveProjectParams{
		ID: p.ID, Owner: owner, Name: p.Name, Instructions: p.Instructions, Detail: encode(projectDetail{p.Folder, p.Copy, p.Setup}),
	})
}

// DeleteProject removes a project. Its conversations keep their workspaces.
func (tx *Tx) DeleteProject(owner, id string) error {
	return errors.Join(tx.q.EmptyProject(tx.ctx, owner, id), tx.SaveAutoArchive(owner, id, 0), tx.q.DeleteProject(tx.ctx, owner, id))
}

// SetCurrentProject makes a project, or with no id none, the owner's current one.
func (tx *Tx) SetCurrentProject(owner, id string) error {
	return tx.q.SetCurrentProject(tx.ctx, id, owner)
}
