package directory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/agent/known"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// Save changes an agent, or with no id creates it. One that is new to its group goes last.
// Its permission list stays as it is, and only its owner moves it to another project.
func (d *Directory) Save(ctx context.Context, person string, a agent.Agent) (agent.Agent, error) {
	return d.save(ctx, person, a, false)
}

func (d *Directory) save(ctx context.Context, person string, a agent.Agent, renameIfTaken bool) (agent.Agent, error) {
	a, err := a.Clean()
	if err != nil {
		return a, err
	}
	err = d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		old := r.ToContinue(a.ID)
		if a, err = d.edited(ctx, r, a, old); err != nil {
			return nil, err
		}
		for n, asked := 2, a.Name; a.Name != old.Agent.Name && taken(r, a); n++ {
			if !renameIfTaken {
				return nil, agent.NameTaken(a.Name)
			}
			a.Name = string([]rune(asked)[:min(len([]rune(asked)), 55)]) + " " + strconv.Itoa(n)
		}
		if a.Position = old.Agent.Position; a.ID == "" || a.Project != old.Agent.Project {
			if a.Position, err = d.nextPosition(ctx); err != nil {
				return nil, err
			}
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
			if err := tx.SaveAgents(a); err != nil || at < 0 {
				return err
			}
			return tx.Adopt(a.Owner, a.ID, known.All[at].Source)
		}, nil
	})
	return a.ShownTo(d.People.Get(person)), err
}

// edited returns what the roster's person may make of an agent.
func (d *Directory) edited(ctx context.Context, r agent.Roster, a agent.Agent, old agent.Offer) (_ agent.Agent, err error) {
	a.Owner, a.Permissions = cmp.Or(old.Agent.Owner, r.Person.ID), old.Agent.Permissions
	moved := a.Project != old.Agent.Project
	switch {
	case a.ID != "" && old.Deleted():
		return a, fault.New(fault.NotFound, "The agent has been deleted.")
	case a.ID != "" && !old.Editable:
		return a, old.ForEditor()
	case a.ID != "" && moved && !old.Own:
		return a, old.ForOwner()
	case moved && checkProject(r, a.Project) != nil:
		return a, agent.Refuse("its project no longer exists")
	}
	if a, err = a.EditedBy(r.Person, old.Agent); err != nil {
		return a, err
	}
	if a.Delegates, err = d.delegatesOf(ctx, r, a, old.Agent); err != nil {
		return a, err
	}
	return a, d.checkTools(ctx, a)
}

// delegatesOf turns names into ids, and drops the agents that have been deleted since they were chosen.
func (d *Directory) delegatesOf(ctx context.Context, r agent.Roster, a, old agent.Agent) (ids []string, err error) {
	for _, name := range a.Delegates {
		offer, err := r.Find(name)
		id, exists := offer.Agent.ID, true
		if slices.Contains(old.Delegates, name) {
			id = name // which may be one that this editor does not have
			_, exists, err = d.Store.Agent(ctx, id)
		} else if offer.Withheld {
			err = access.NotGranted(offer.Agent.Name)
		} else if err == nil && !offer.Own && offer.Agent.Owner == a.Owner && id != a.ID {
			err = offer.ForOwner() // since all who have this agent would get that one with it
		}
		if err != nil {
			return nil, err
		} else if exists && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

func (d *Directory) checkTools(ctx context.Context, a agent.Agent) error {
	for _, name := range a.Tools {
		if !slices.Contains(tool.Choices, name) {
			return agent.Refuse("there is no built-in tool " + name + "; they are " + strings.Join(tool.Choices, ", "))
		}
	}
	missing, err := d.missingServers(ctx, a, func(string) bool { return true })
	if err == nil && len(missing) > 0 {
		err = agent.Refuse("there is no MCP server " + missing[0] + "; add it first")
	}
	return err
}

func (d *Directory) missingServers(ctx context.Context, a agent.Agent, usable func(name string) bool) ([]string, error) {
	servers, err := d.Store.Servers(ctx, access.House)
	return slices.DeleteFunc(slices.Clone(a.Servers), func(name string) bool {
		return usable(name) && slices.ContainsFunc(servers, func(s tool.Server) bool { return s.Name == name })
	}), err
}

// taken looks among the owner's agents, since tags tell those of two people apart.
func taken(r agent.Roster, a agent.Agent) bool {
	return slices.ContainsFunc(r.Offers, func(o agent.Offer) bool {
		return o.Agent.Owner == a.Owner && o.Agent.ID != a.ID && strings.EqualFold(o.Agent.Name, a.Name)
	})
}

// nextPosition follows everyone's agents, since a project may hold some that the person cannot see.
func (d *Directory) nextPosition(ctx context.Context) (next int, _ error) {
	all, err := d.Store.AllAgents(ctx)
	for _, a := range all {
		next = max(next, a.Position+1)
	}
	return next, err
}

// Duplicate copies an agent under a free name, with only those of its keys, delegates and project that the person has.
func (d *Directory) Duplicate(ctx context.Context, person, idOrName string) (agent.Agent, error) {
	a, err := d.editable(ctx, person, idOrName)
	r, rosterErr := d.roster(ctx, person, nil)
	if err = cmp.Or(err, rosterErr); err != nil {
		return a, err
	}
	if a.ID = ""; checkProject(r, a.Project) != nil {
		a.Project = ""
	}
	maps.DeleteFunc(a.Keys, func(_, key string) bool { return access.KeyHolder(key) != person })
	// Another's yes is not the person's own.
	maps.DeleteFunc(a.Rules, func(_ string, rule agent.Rule) bool { return rule == agent.Allow && a.Owner != person })
	a.Delegates = slices.DeleteFunc(a.Delegates, func(id string) bool { return r.ToContinue(id).Deleted() || r.ToContinue(id).Withheld })
	return d.save(ctx, person, a, true)
}

// Delete removes an agent. Its conversations stay.
func (d *Directory) Delete(ctx context.Context, person, idOrName string) error {
	return d.changeOwn(ctx, person, idOrName, func(_ agent.Roster, a agent.Agent) (func(*store.Tx) error, error) {
		return func(tx *store.Tx) error { return tx.DeleteAgent(person, a.ID) }, d.forgetProfiles(ctx, a)
	})
}

// Move shifts an agent within its group.
func (d *Directory) Move(ctx context.Context, person string, move protocol.Move) error {
	return d.changeOwn(ctx, person, move.ID, func(r agent.Roster, moved agent.Agent) (func(*store.Tx) error, error) {
		var group []agent.Agent
		var at int
		for _, offer := range r.Offers {
			if offer.Agent.ID == moved.ID {
				at = len(group)
			} else if offer.Agent.Project == moved.Project && offer.Tag != agent.Shared {
				group = append(group, offer.Agent)
			}
		}
		group = slices.Insert(group, min(max(at+move.By, 0), len(group)), moved)
		for i := range group {
			group[i].Position = i
		}
		return func(tx *store.Tx) error { return tx.SaveAgents(group...) }, nil
	})
}

// changeOwn is change for what only an agent's owner may do.
func (d *Directory) changeOwn(ctx context.Context, person, idOrName string, plan func(agent.Roster, agent.Agent) (func(*store.Tx) error, error)) error {
	return d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		offer, err := r.Find(idOrName)
		if err = cmp.Or(err, offer.ForOwner()); err != nil {
			return nil, err
		}
		return plan(r, offer.Agent)
	})
}
