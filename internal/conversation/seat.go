package conversation

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/place"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func (m *Manager) engineOf(who agent.Offer) engine.Engine {
	if who.Agent.Coding != nil {
		return m.Coding
	}
	return m.Engine
}

func (m *Manager) seat(owner string, c timeline.Conversation, who agent.Offer) engine.Seat {
	if c.Choices.OwnTools && who.Editable {
		who.Agent.Tools, who.Agent.Servers = c.Choices.Tools, c.Choices.Servers
	}
	if c.Delegation != nil && len(c.Delegation.Barred) > 0 {
		rules := map[string]agent.Rule{}
		maps.Copy(rules, who.Agent.Rules)
		for _, name := range c.Delegation.Barred {
			rules[name] = agent.Never
		}
		who.Agent.Rules = rules
		who.Agent.Servers = slices.DeleteFunc(slices.Clone(who.Agent.Servers), func(name string) bool { return rules[agent.ServerMark+name] == agent.Never })
	}
	seat := engine.Seat{Owner: owner, Starter: m.People.Get(owner), Conversation: c.ID, Agent: who, Choices: c.Choices}
	if c.Delegation != nil {
		seat.Above = c.Delegation.Line
	}
	if c.Workspace.Path != "" && m.Places.Holds(owner, c.Workspace) {
		seat.Folder = c.Workspace.Path
	}
	if !who.Editable {
		seat.Choices.Profile = "" // the others are its owner's accounts
	}
	return seat
}

// choices returns those asked for, else the conversation's own while its agent stays, else the remembered ones.
func (m *Manager) choices(ctx context.Context, owner string, c timeline.Conversation, who agent.Offer, asked *timeline.Choices) (timeline.Choices, error) {
	switch {
	case asked != nil:
		return *asked, nil
	case c.Agent == who.Agent.ID && c.Status != "" && c.Status != timeline.Queued:
		return c.Choices, nil
	}
	remembered, err := m.Store.Choices(ctx, owner, c.Workspace.Project, who.Agent.ID)
	if coding := who.Agent.Coding; coding != nil && !coding.HasProfile(remembered.Profile) {
		remembered.Profile = ""
	}
	// A child starts in the mode that asks, whatever the user has trusted its agent with.
	if c.Delegation != nil {
		maps.DeleteFunc(remembered.Settings, func(id, _ string) bool { return id != string(agent.ModelSetting) })
	}
	return remembered, err
}

// At returns the conversation at a site, or before its first message only as much as its workspace. A new worktree counts as its checkout.
func (m *Manager) At(ctx context.Context, owner string, site protocol.Site) (c timeline.Conversation, err error) {
	if site.Conversation != "" {
		return m.Store.Conversation(ctx, owner, site.Conversation)
	} else if site.Where == nil || site.Where.Place == timeline.Temporary {
		return c, nil
	}
	if err := m.Places.Admit(owner, *site.Where); err != nil {
		return c, err
	}
	project, err := m.Places.Agents.Project(ctx, owner, site.Where.Project)
	c.Workspace = timeline.Workspace{Place: site.Where.Place, Project: project.ID, Path: project.Folder}
	if branch := site.Where.Worktree; err == nil && branch != "" {
		tree, err := m.Places.Worktree(ctx, project, branch)
		c.Workspace.Path = tree.Path
		return c, err
	}
	return c, err
}

// Seat returns what the next message would run with.
func (m *Manager) Seat(ctx context.Context, owner string, seating protocol.Seating) (engine.Seat, error) {
	c, err := m.At(ctx, owner, seating.Site)
	if err != nil {
		return engine.Seat{}, err
	}
	roster, err := m.Agents.Roster(ctx, owner)
	if err != nil {
		return engine.Seat{}, err
	}
	who := roster.Of(c)
	if seating.Agent != "" && seating.Agent != c.Agent {
		who = roster.ToContinue(seating.Agent)
	}
	if c.Choices, err = m.choices(ctx, owner, c, who, seating.Choices); who.Agent.ID != c.Agent {
		c.ID = "" // until the hand-over, the conversation is not this agent's
	}
	return m.seat(owner, c, who), err
}

// CodingSeat is Seat for what only a coding agent can do.
func (m *Manager) CodingSeat(ctx context.Context, owner string, seating protocol.Seating) (engine.Seat, error) {
	seat, err := m.Seat(ctx, owner, seating)
	if err == nil && seat.Agent.Agent.Coding == nil {
		err = fault.BadRequest("that is not a coding agent")
	} else if err == nil && seat.Agent.Withheld {
		err = access.NotGranted(seat.Agent.Agent.Name)
	} else if err == nil && seat.Folder != "" && !place.Exists(seat.Folder) {
		err = fault.Gone(seat.Folder)
	}
	return seat, err
}

// SteerGoal passes on an action that the agent has declared.
func (m *Manager) SteerGoal(ctx context.Context, owner string, change protocol.GoalChange) error {
	site := protocol.Site{Conversation: change.Conversation}
	c, err := m.At(ctx, owner, site)
	if err != nil {
		return err
	} else if c.Goal == nil || !slices.Contains(c.Goal.Actions, change.Action) {
		return fault.BadRequest("the agent does not offer that for its goal")
	}
	if change.Action == timeline.SetGoal {
		err = timeline.CheckMessage(change.Objective, 0)
	}
	seat, seatErr := m.CodingSeat(ctx, owner, protocol.Seating{Site: site})
	if err = cmp.Or(err, seatErr); err != nil {
		return err
	}
	return m.Coding.SteerGoal(ctx, seat, change.Action, change.Objective)
}
