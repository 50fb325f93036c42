// Package directory keeps each owner's agents and projects.
package directory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/agent/known"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/keys"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Directory is safe for concurrent use. Each change is one commit, and is then published.
type Directory struct {
	Store  *store.Store
	Events *event.Hub
	Models func(ctx context.Context, owner string) ([]provider.Model, error)

	// Keys holds the variables of coding agents, and Installs is the folder for those that Parley installs.
	Keys     *keys.Store
	Installs string

	finding sync.Mutex
	// changing is held from reading the agents to saving them.
	changing sync.Mutex
}

// Roster returns the owner's agents in the picker's order.
func (d *Directory) Roster(ctx context.Context, owner string) (agent.Roster, error) {
	models, err := d.Models(ctx, access.House)
	if err != nil {
		return agent.Roster{}, err
	}
	return d.roster(ctx, owner, models)
}

// Rule returns what an agent's owner has said of a tool, as of now.
func (d *Directory) Rule(ctx context.Context, owner, id, toolName string) (agent.Rule, error) {
	r, err := d.roster(ctx, owner, nil)
	return r.ToContinue(id).Agent.Rules[toolName], err
}

func (d *Directory) roster(ctx context.Context, owner string, models []provider.Model) (r agent.Roster, err error) {
	r = agent.Roster{Offers: []agent.Offer{}, Models: models}
	if r.Projects, r.CurrentProject, err = d.Store.Projects(ctx, owner); err != nil {
		return r, err
	}
	agents, err := d.Store.Agents(ctx, owner)
	for _, a := range agents {
		r.Add(a, true)
	}
	r.Sort()
	return r, err
}

// change commits the steps that plan returns for the agents as they are.
func (d *Directory) change(ctx context.Context, owner string, plan func(agent.Roster) (func(*store.Tx) error, error)) error {
	d.changing.Lock()
	defer d.changing.Unlock()
	r, err := d.roster(ctx, owner, nil)
	if err != nil {
		return err
	}
	steps, err := plan(r)
	if err == nil {
		err = d.Store.Write(ctx, steps)
	}
	if err == nil {
		d.Events.Publish(owner, protocol.Event{Type: protocol.AgentsChanged})
	}
	return err
}

// Save changes an agent, or with no id creates it. One that is new to its group goes last.
func (d *Directory) Save(ctx context.Context, owner string, a agent.Agent) (agent.Agent, error) {
	return d.save(ctx, owner, a, false)
}

func (d *Directory) save(ctx context.Context, owner string, a agent.Agent, renameIfTaken bool) (agent.Agent, error) {
	a, err := a.Clean()
	if err != nil {
		return a, err
	}
	err = d.change(ctx, owner, func(r agent.Roster) (func(*store.Tx) error, error) {
		old := r.ToContinue(a.ID)
		if a.ID != "" && old.Deleted() {
			return nil, fault.New(fault.NotFound, "The agent has been deleted.")
		}
		if err := d.checkReferences(ctx, owner, r, a); err != nil {
			return nil, err
		}
		if a.Delegates, err = delegatesOf(r, a, old.Agent); err != nil {
			return nil, err
		}
		for n, asked := 2, a.Name; taken(r, a); n++ {
			if !renameIfTaken {
				return nil, agent.NameTaken(a.Name)
			}
			a.Name = string([]rune(asked)[:min(len([]rune(asked)), 55)]) + " " + strconv.Itoa(n)
		}
		if a.Position = old.Agent.Position; a.ID == "" || a.Project != old.Agent.Project {
			a.Position = lastPosition(r) + 1
		}
		if a.Coding != nil {
			// Only SetProfile changes these, together with their secrets.
			a.Coding = &agent.Coding{Command: a.Coding.Command, Known: a.Coding.Known, Profiles: []agent.Profile{}}
			if old.Agent.Coding != nil {
				a.Coding.Profiles = old.Agent.Coding.Profiles
			}
		}
		if a.ID == "" {
			a.ID = timeline.NewID()
		}
		at := slices.IndexFunc(known.All, func(k known.Agent) bool { return a.Coding != nil && k.ID == a.Coding.Known })
		return func(tx *store.Tx) error {
			if err := tx.SaveAgents(owner, a); err != nil || at < 0 {
				return err
			}
			return tx.Adopt(owner, a.ID, known.All[at].Source)
		}, nil
	})
	return a, err
}

// delegatesOf turns names into ids, and drops the agents that have been deleted since they were chosen.
func delegatesOf(r agent.Roster, a, old agent.Agent) (ids []string, err error) {
	for _, name := range a.Delegates {
		if offer, err := r.Find(name); err == nil && !slices.Contains(ids, offer.Agent.ID) {
			ids = append(ids, offer.Agent.ID)
		} else if err != nil && !slices.Contains(old.Delegates, name) {
			return nil, err
		}
	}
	return ids, nil
}

func (d *Directory) checkReferences(ctx context.Context, owner string, r agent.Roster, a agent.Agent) error {
	if a.Project != "" && !slices.ContainsFunc(r.Projects, func(p agent.Project) bool { return p.ID == a.Project }) {
		return agent.Refuse("its project no longer exists")
	}
	for _, name := range a.Tools {
		if !slices.Contains(tool.Choices, name) {
			return agent.Refuse("there is no built-in tool " + name + "; they are " + strings.Join(tool.Choices, ", "))
		}
	}
	missing, err := d.missingServers(ctx, owner, a)
	if err == nil && len(missing) > 0 {
		err = agent.Refuse("there is no MCP server " + missing[0] + "; add it first")
	}
	return err
}

func (d *Directory) missingServers(ctx context.Context, owner string, a agent.Agent) ([]string, error) {
	servers, err := d.Store.Servers(ctx, owner)
	return slices.DeleteFunc(slices.Clone(a.Servers), func(name string) bool {
		return slices.ContainsFunc(servers, func(s tool.Server) bool { return s.Name == name })
	}), err
}

func taken(r agent.Roster, a agent.Agent) bool {
	return slices.ContainsFunc(r.Offers, func(o agent.Offer) bool { return o.Agent.ID != a.ID && strings.EqualFold(o.Agent.Name, a.Name) })
}

func lastPosition(r agent.Roster) (last int) {
	for _, offer := range r.Offers {
		last = max(last, offer.Agent.Position)
	}
	return last
}

// Duplicate copies an agent under a free name.
func (d *Directory) Duplicate(ctx context.Context, owner, idOrName string) (agent.Agent, error) {
	a, err := d.find(ctx, owner, idOrName)
	if err != nil {
		return a, err
	}
	a.ID = ""
	return d.save(ctx, owner, a, true)
}

func (d *Directory) find(ctx context.Context, owner, idOrName string) (agent.Agent, error) {
	r, err := d.roster(ctx, owner, nil)
	if err != nil {
		return agent.Agent{}, err
	}
	offer, err := r.Find(idOrName)
	return offer.Agent, err
}

// Delete removes an agent. Its conversations stay.
func (d *Directory) Delete(ctx context.Context, owner, idOrName string) error {
	return d.change(ctx, owner, func(r agent.Roster) (func(*store.Tx) error, error) {
		offer, err := r.Find(idOrName)
		return func(tx *store.Tx) error { return tx.DeleteAgent(owner, offer.Agent.ID) }, cmp.Or(err, d.forgetProfiles(ctx, offer.Agent))
	})
}

// Move shifts an agent within its group.
func (d *Directory) Move(ctx context.Context, owner string, move protocol.Move) error {
	return d.change(ctx, owner, func(r agent.Roster) (func(*store.Tx) error, error) {
		moved, err := r.Find(move.ID)
		var group []agent.Agent
		var at int
		for _, offer := range r.Offers {
			if offer.Agent.ID == moved.Agent.ID {
				at = len(group)
			} else if offer.Project.ID == moved.Project.ID {
				group = append(group, offer.Agent)
			}
		}
		group = slices.Insert(group, min(max(at+move.By, 0), len(group)), moved.Agent)
		for i := range group {
			group[i].Position = i
		}
		return func(tx *store.Tx) error { return tx.SaveAgents(owner, group...) }, err
	})
}

// amendAll saves every agent as amend leaves it.
func (d *Directory) amendAll(ctx context.Context, owner string, amend func(*agent.Agent)) error {
	return d.change(ctx, owner, func(r agent.Roster) (func(*store.Tx) error, error) {
		agents := make([]agent.Agent, len(r.Offers))
		for i, offer := range r.Offers {
			agents[i] = offer.Agent
			amend(&agents[i])
		}
		return func(tx *store.Tx) error { return tx.SaveAgents(owner, agents...) }, nil
	})
}

// ForgetServer takes an MCP server, and the rules for tools that start with
// prefix, from every agent, so that a later server of that name inherits no trust.
func (d *Directory) ForgetServer(ctx context.Context, owner, name, prefix string) error {
	return d.amendAll(ctx, owner, func(a *agent.Agent) {
		a.Servers = slices.DeleteFunc(a.Servers, func(server string) bool { return server == name })
		maps.DeleteFunc(a.Rules, func(toolName string, _ agent.Rule) bool { return strings.HasPrefix(toolName, prefix) })
	})
}

// RenameProvider keeps agents' models when their provider gets another name.
func (d *Directory) RenameProvider(ctx context.Context, owner, from, to string) error {
	rename := func(ref *string) {
		if id, found := strings.CutPrefix(*ref, from+"/"); found {
			*ref = to + "/" + id
		}
	}
	return d.amendAll(ctx, owner, func(a *agent.Agent) {
		rename(&a.DefaultModel)
		for i := range a.Models {
			rename(&a.Models[i])
		}
	})
}
