package api

import (
	"context"
	"strings"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/protocol"
)

// Agents are those who answer, and the projects that group them.
type Agents struct{ caller }

func (Agents) forMembers() []string {
	return []string{"List", "Save", "Duplicate", "Delete", "Move", "Export", "Import", "SaveProject", "DeleteProject", "SetCurrentProject", "Permit", "SetMember"}
}

// List returns the agents in the picker's order, with their projects and models.
func (s Agents) List(ctx context.Context) (agent.Roster, error) {
	roster, err := s.backend.Agents.Roster(ctx, s.owner)
	return roster.Shown(), err
}

// Save changes an agent, or with no id creates it.
func (s Agents) Save(ctx context.Context, a agent.Agent) (agent.Agent, error) {
	if err := s.person(); err != nil {
		return a, err
	}
	if err := s.checkNewDefault(ctx, a); err != nil {
		return a, err
	}
	return s.backend.Agents.Save(ctx, s.owner, a)
}

// checkNewDefault refuses a default model of no connected provider, in whose place another provider would get the messages.
func (s Agents) checkNewDefault(ctx context.Context, a agent.Agent) error {
	roster, err := s.backend.Agents.Roster(ctx, s.owner)
	if err == nil && strings.Contains(a.DefaultModel, "/") && a.DefaultModel != roster.ToContinue(a.ID).Agent.DefaultModel {
		_, err = s.backend.Providers.Resolve(ctx, access.House, a.DefaultModel)
	}
	return err
}

// Duplicate copies an agent under a free name.
func (s Agents) Duplicate(ctx context.Context, id protocol.ID) (agent.Agent, error) {
	return s.backend.Agents.Duplicate(ctx, s.owner, id.ID)
}

// Delete removes the agent with that id or name. Its conversations stay.
func (s Agents) Delete(ctx context.Context, id protocol.ID) error {
	return s.backend.Agents.Delete(ctx, s.owner, id.ID)
}

// Move shifts an agent among those of its group.
func (s Agents) Move(ctx context.Context, move protocol.Move) error {
	return s.backend.Agents.Move(ctx, s.owner, move)
}

// Permit changes one line of the permission list of one of the caller's own agents.
func (s Agents) Permit(ctx context.Context, permit protocol.Permit) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Agents.Permit(ctx, s.owner, permit)
}

// Export returns an agent as a readable file, with no secret.
func (s Agents) Export(ctx context.Context, id protocol.ID) (string, error) {
	return s.backend.Agents.Export(ctx, s.owner, id.ID)
}

// Import adds the agent in an exported file. Each of its tools asks, as for a new agent.
func (s Agents) Import(ctx context.Context, file protocol.Text) (protocol.Imported, error) {
	return s.backend.Agents.Import(ctx, s.owner, file.Text)
}

// SaveProject changes a project, or with no id creates it.
func (s Agents) SaveProject(ctx context.Context, project agent.Project) (agent.Project, error) {
	if err := s.person(); err != nil {
		return project, err
	}
	return s.backend.Agents.SaveProject(ctx, s.owner, project)
}

// SetMember adds someone to a project, or takes them out.
func (s Agents) SetMember(ctx context.Context, membership protocol.Membership) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Agents.SetMember(ctx, s.owner, membership)
}

// DeleteProject removes a project. Its agents become private.
func (s Agents) DeleteProject(ctx context.Context, id protocol.ID) error {
	return s.backend.Agents.DeleteProject(ctx, s.owner, id.ID)
}

// SetCurrentProject puts a project's agents first in the picker. With no id, none is current.
func (s Agents) SetCurrentProject(ctx context.Context, id protocol.ID) error {
	return s.backend.Agents.SetCurrentProject(ctx, s.owner, id.ID)
}
