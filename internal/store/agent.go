package store

import (
	"context"
	"errors"
	"slices"

	"parley/internal/agent"
	"parley/internal/store/db"
)

// Agents returns the account's own agents, and the others whose permission list it is on, oldest first.
func (s *Store) Agents(ctx context.Context, account string, listed func([]agent.Permission) bool) ([]agent.Agent, error) {
	rows, err := s.read.Agents(ctx, account)
	return agentsOf(slices.DeleteFunc(rows, func(row db.Agent) bool {
		var list []agent.Permission
		return row.Owner != account && (decode(row.Permissions, &list) != nil || !listed(list))
	}), err)
}

// AllAgents returns everyone's.
func (s *Store) AllAgents(ctx context.Context) ([]agent.Agent, error) {
	return agentsOf(s.read.AllAgents(ctx))
}

// Agent returns anyone's, if it exists.
func (s *Store) Agent(ctx context.Context, id string) (_ agent.Agent, exists bool, _ error) {
	found, err := agentsOf(s.read.Agent(ctx, id))
	if err != nil || len(found) == 0 {
		return agent.Agent{}, false, err
	}
	return found[0], true, nil
}

func agentsOf(rows []db.Agent, err error) ([]agent.Agent, error) {
	agents := make([]agent.Agent, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		agents[i] = agent.Blank(rows[i].ID) // a record may lack what it has no use for
		err = errors.Join(decode(rows[i].Record, &agents[i]), decode(rows[i].Permissions, &agents[i].Permissions))
		agents[i].Owner = rows[i].Owner
	}
	return agents, explain(err)
}

// SaveAgents creates or replaces agents.
func (tx *Tx) SaveAgents(agents ...agent.Agent) error {
	for _, a := range agents {
		owner, permissions := a.Owner, ""
		if len(a.Permissions) > 0 {
			permissions = encode(a.Permissions)
		}
		a.Owner, a.Permissions = "", nil
		err := tx.q.SaveAgent(tx.ctx, a.ID, owner, encode(a), permissions)
		if err == nil && a.Coding != nil && a.Coding.Known != "" {
			err = tx.q.SaveFoundAgent(tx.ctx, owner, a.Coding.Known)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// DeleteAgent removes an agent. Its conversations stay.
func (tx *Tx) DeleteAgent(owner, id string) error { return tx.q.DeleteAgent(tx.ctx, owner, id) }

type projectDetail struct {
	Folder  string   `json:"folder,omitempty"`
	Copy    []string `json:"copy,omitempty"`
	Setup   string   `json:"setup,omitempty"`
	Members []string `json:"members,omitempty"`
}

// AllProjects returns everyone's.
func (s *Store) AllProjects(ctx context.Context) ([]agent.Project, error) {
	rows, err := s.read.Projects(ctx)
	projects := make([]agent.Project, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		var d projectDetail
		row := rows[i]
		err = decode(row.Detail, &d)
		projects[i] = agent.Project{
			ID: row.ID, Owner: row.Owner, Name: row.Name, Instructions: row.Instructions, Folder: d.Folder, Copy: d.Copy, Setup: d.Setup, Members: d.Members,
		}
	}
	return projects, explain(err)
}

// Projects returns those that an account owns or is a member of, and the id of its current one, which may be gone.
func (s *Store) Projects(ctx context.Context, account string) (projects []agent.Project, current string, err error) {
	if projects, err = s.AllProjects(ctx); err == nil {
		current, err = s.CurrentProject(ctx, account)
	}
	return slices.DeleteFunc(projects, func(p agent.Project) bool { return !p.Has(account) }), current, err
}

// CurrentProject returns that id alone.
func (s *Store) CurrentProject(ctx context.Context, account string) (string, error) {
	current, err := s.read.CurrentProject(ctx, account)
	return current, explain(err)
}

// SaveProject creates or replaces a project.
func (tx *Tx) SaveProject(p agent.Project) error {
	return tx.q.SaveProject(tx.ctx, db.SaveProjectParams{
		ID: p.ID, Owner: p.Owner, Name: p.Name, Instructions: p.Instructions, Detail: encode(projectDetail{p.Folder, p.Copy, p.Setup, p.Members}),
	})
}

// LeaveProject takes an account's conversations out of a project. They keep their workspaces.
func (tx *Tx) LeaveProject(account, id string) error {
	return errors.Join(tx.q.EmptyProject(tx.ctx, account, id), tx.SaveAutoArchive(account, id, 0), tx.q.ClearCurrentProject(tx.ctx, account, id))
}

// DeleteProject removes a project that everyone has left.
func (tx *Tx) DeleteProject(p agent.Project) error {
	return errors.Join(tx.q.DeleteCode(tx.ctx, p.ID), tx.q.DeleteProject(tx.ctx, p.Owner, p.ID))
}

// SetCurrentProject makes a project, or with no id none, the owner's current one.
func (tx *Tx) SetCurrentProject(owner, id string) error {
	return tx.q.SetCurrentProject(tx.ctx, id, owner)
}
