package directory

import (
	"context"
	"slices"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/timeline"
)

// Roster returns a person's agents in the picker's order, whole. A client gets only what is Shown of it.
func (d *Directory) Roster(ctx context.Context, person string) (agent.Roster, error) {
	models, err := d.Models(ctx)
	if err != nil {
		return agent.Roster{}, err
	}
	return d.roster(ctx, person, models)
}

// Rule returns what holds for a tool of a conversation's agent, as of now.
func (d *Directory) Rule(ctx context.Context, person, id, toolName string) (agent.Rule, error) {
	r, err := d.roster(ctx, person, nil)
	offer := r.AsDelegate(id)
	if rule := offer.Agent.Rules[toolName]; rule == agent.Never || offer.Trusted {
		return rule, err
	}
	return "", err
}

// Withdrawn says so if a conversation's agent, which its starter no longer has, still exists.
func (d *Directory) Withdrawn(ctx context.Context, c timeline.Conversation, name string) error {
	_, exists, err := d.Store.Agent(ctx, c.Agent)
	if exists {
		return fault.New(fault.NotShared, "%s is no longer shared with you. Choose another agent to go on with.", name).With("name", name)
	}
	return err
}

func (d *Directory) roster(ctx context.Context, person string, models []provider.Model) (r agent.Roster, err error) {
	r = agent.Roster{Offers: []agent.Offer{}, Projects: []agent.Project{}, Models: models, Person: d.People.Get(person), Team: agent.Team{Account: d.People.Get}}
	if r.Team.Projects, err = d.Store.AllProjects(ctx); err != nil {
		return r, err
	}
	for _, p := range r.Team.Projects {
		if p.Editable = p.Owner == person || r.Person.IsAdmin(); p.Has(person) {
			r.Projects = append(r.Projects, p)
		}
	}
	if r.CurrentProject, err = d.Store.CurrentProject(ctx, person); err != nil {
		return r, err
	}
	if r.Workflows, err = workflows(ctx, d.Store, r.Team); err != nil {
		return r, err
	}
	agents, err := d.Store.Agents(ctx, person, func(list []agent.Permission) bool { return r.Team.Level(list, person) != "" })
	agents = slices.DeleteFunc(agents, func(a agent.Agent) bool { return !r.Team.Has(a, person) })
	for _, a := range agents {
		r.Offers = append(r.Offers, r.Offer(a))
	}
	if r.Sort(); err != nil {
		return r, err
	}
	return r, d.addDelegates(ctx, &r, agents)
}

// addDelegates finds the agents behind the person's: an agent brings along the delegates that its owner owns too.
func (d *Directory) addDelegates(ctx context.Context, r *agent.Roster, known []agent.Agent) error {
	for i := 0; i < len(known); i++ {
		for _, id := range known[i].Delegates {
			if known[i].Owner == r.Person.ID || slices.ContainsFunc(known, func(a agent.Agent) bool { return a.ID == id }) {
				continue
			}
			delegate, exists, err := d.Store.Agent(ctx, id)
			if err != nil {
				return err
			} else if exists && delegate.Owner == known[i].Owner {
				known, r.Behind = append(known, delegate), append(r.Behind, r.Offer(delegate))
			}
		}
	}
	return nil
}

// editable returns an agent as its editor sees it.
func (d *Directory) editable(ctx context.Context, person, idOrName string) (agent.Agent, error) {
	r, err := d.roster(ctx, person, nil)
	if err != nil {
		return agent.Agent{}, err
	}
	offer, err := r.Find(idOrName)
	if err == nil {
		err = offer.ForEditor()
	}
	if err != nil {
		return agent.Agent{}, err
	}
	return offer.Agent.ShownTo(r.Person), nil
}
