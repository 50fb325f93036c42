package agent

import (
	"cmp"
	"slices"
	"strings"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/timeline"
)

// Tag says where an agent comes from.
type Tag string

// The tags, in the order of their groups.
const (
	InProject Tag = "project"
	Mine      Tag = "mine"
	Shared    Tag = "shared"
)

// Offer is an agent as one person finds it now.
type Offer struct {
	Agent Agent `json:"agent"`
	Tag   Tag   `json:"tag"`
	// Project is zero for a private agent.
	Project  Project `json:"project"`
	Own      bool    `json:"own"`
	Editable bool    `json:"editable"`
	// Trusted is false when another member can change what it is told. Its rules then let no tool run unasked.
	Trusted bool `json:"trusted"`
	// Usual is true if it may answer when none is picked. By sharing an agent, a member must not come to get another's messages.
	Usual bool `json:"usual"`
	// By names its owner, if that is someone else, and KeyHolders the other members whose keys it runs on.
	By         string   `json:"by,omitempty"`
	KeyHolders []string `json:"keyHolders,omitempty"`
	// Withheld is set for a coding agent that has not been granted to the person.
	Withheld bool `json:"withheld,omitempty"`
	// Models are the connected ones that it allows, and DefaultModel the one of them to start with.
	Models       []string `json:"models"`
	DefaultModel string   `json:"defaultModel"`
	// Workflows are the enabled ones whose permission lists have it.
	Workflows []Workflow `json:"-"`
}

// Roster is every agent that a person has, in the picker's order, with what they refer to.
type Roster struct {
	Offers         []Offer          `json:"offers"`
	Projects       []Project        `json:"projects"`
	CurrentProject string           `json:"currentProject"`
	Models         []provider.Model `json:"models"`
	// Names are of those who work in the person's conversations, and are not among the Offers.
	Names map[string]string `json:"names,omitempty"`

	Person access.Account `json:"-"`
	Team   Team           `json:"-"`
	// Behind are those that the person does not have, but that their agents delegate to.
	Behind []Offer `json:"-"`
	// Workflows are everyone's.
	Workflows []Workflow `json:"-"`
}

// Offer returns an agent as the person finds it. Call Sort after adding the last.
func (r *Roster) Offer(a Agent) Offer {
	offer := r.offer(r.Team.withOwnKeys(a))
	offer.Own, offer.Trusted, offer.Tag = a.Owner == r.Person.ID, r.Team.trusts(a, r.Person.ID), Shared
	offer.Editable = r.Team.isEditor(a, r.Person)
	offer.Withheld = a.Coding != nil && !r.Person.May(access.UseCodingAgent, a.ID)
	offer.Usual = !offer.Withheld && (offer.Own || offer.Trusted || a.Project != "" && a.Project == r.CurrentProject)
	if offer.KeyHolders = r.Team.keyHolders(offer.Agent, r.Person.ID); !offer.Own {
		offer.By = r.Team.Account(a.Owner).Name
	}
	for _, w := range r.Workflows {
		if r.Team.reaches(w, a) {
			offer.Workflows = append(offer.Workflows, w)
		}
	}
	if offer.Project = r.Team.Project(a.Project); offer.Project.ID != "" {
		offer.Tag = InProject
	} else if offer.Own {
		offer.Tag = Mine
	}
	return offer
}

// offer falls back on the first model, which its provider recommends.
func (r *Roster) offer(a Agent) Offer {
	offer := Offer{Agent: a, Models: []string{}}
	for _, model := range r.Models {
		if a.Coding == nil && a.Allows(model.Ref) {
			offer.Models = append(offer.Models, model.Ref)
		}
	}
	if slices.Contains(offer.Models, a.DefaultModel) {
		offer.DefaultModel = a.DefaultModel
	} else if len(offer.Models) > 0 {
		offer.DefaultModel = offer.Models[0]
	}
	return offer
}

// Sort puts the current project first, then the others by name, then the
// person's own agents and shared ones. Each group keeps its agents' own order.
func (r *Roster) Sort() {
	byName := func(a, b Project) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	}
	group := func(o Offer) int {
		if o.Tag == InProject && o.Project.ID == r.CurrentProject {
			return -1
		}
		return slices.Index([]Tag{InProject, Mine, Shared}, o.Tag)
	}
	slices.SortFunc(r.Projects, byName)
	slices.SortStableFunc(r.Offers, func(a, b Offer) int {
		return cmp.Or(cmp.Compare(group(a), group(b)), byName(a.Project, b.Project), cmp.Compare(a.Agent.Position, b.Agent.Position))
	})
}

// Find returns the agent with that id or name. Of several with one name, the person's own wins.
func (r *Roster) Find(idOrName string) (Offer, error) {
	if offer, found := find(r.Offers, idOrName, func(o Offer) (string, string, bool) { return o.Agent.ID, o.Agent.Name, o.Own }); found {
		return offer, nil
	}
	return Offer{}, fault.New(fault.NotFound, "There is no agent named %q. `parley agent list` shows them.", idOrName)
}

// FindProject is Find for the person's projects.
func (r *Roster) FindProject(idOrName string) (Project, error) {
	if p, found := find(r.Projects, idOrName, func(p Project) (string, string, bool) { return p.ID, p.Name, p.Owner == r.Person.ID }); found {
		return p, nil
	}
	return Project{}, fault.New(fault.NotFound, "You have no project %q. The Agents page shows them.", idOrName)
}

func find[T any](all []T, wanted string, describe func(T) (id, name string, own bool)) (best T, found bool) {
	var bestIsOwn bool
	for _, one := range all {
		switch id, name, own := describe(one); {
		case id == wanted:
			return one, true
		case strings.EqualFold(name, wanted) && (!found || own && !bestIsOwn):
			best, found, bestIsOwn = one, true, own
		}
	}
	return best, found
}

// ToStart returns the agent for a new conversation: the one named, or the first card.
func (r *Roster) ToStart(idOrName string) (Offer, error) {
	if idOrName != "" {
		offer, err := r.Find(idOrName)
		if err == nil && !offer.Agent.AllowChat {
			err = fault.New(fault.NoAgent, "%s does not allow chat. Switch that on in its editor.", offer.Agent.Name)
		}
		return offer, err
	}
	for _, offer := range r.Offers {
		if offer.Agent.AllowChat && offer.Usual {
			return offer, nil
		}
	}
	return Offer{}, fault.New(fault.NoAgent, "No agent allows chat. Switch that on in an agent's editor, or run `parley agent add`.")
}

// ToContinue returns a conversation's agent. One that was deleted has no name, instructions or tools.
func (r *Roster) ToContinue(id string) Offer {
	if at := slices.IndexFunc(r.Offers, func(o Offer) bool { return o.Agent.ID == id }); at >= 0 {
		return r.Offers[at]
	}
	if workflow, is := strings.CutPrefix(id, WorkflowMark); is {
		for _, w := range r.usableWorkflows() {
			if w.ID == workflow {
				offer := w.AsAgent()
				offer.DefaultModel = r.offer(offer.Agent).DefaultModel
				return offer
			}
		}
	}
	return r.offer(Agent{ID: id})
}

// AsDelegate is ToContinue for a delegated conversation.
func (r *Roster) AsDelegate(id string) Offer {
	if at := slices.IndexFunc(r.Behind, func(o Offer) bool { return o.Agent.ID == id }); at >= 0 {
		return r.Behind[at]
	}
	return r.ToContinue(id)
}

// Of returns a conversation's agent.
func (r *Roster) Of(c timeline.Conversation) Offer {
	if c.Delegation != nil {
		return r.AsDelegate(c.Agent)
	}
	return r.ToContinue(c.Agent)
}

// DelegatesOf returns those that an agent may hand the person's work to.
func (r *Roster) DelegatesOf(lead Agent) (delegates []Offer) {
	for _, offer := range slices.Concat(r.Offers, r.Behind) {
		a := offer.Agent
		reached := r.Team.Has(a, r.Person.ID) || a.Owner == lead.Owner
		granted := a.Coding == nil || !offer.Withheld && r.Team.Account(lead.Owner).May(access.UseCodingAgent, a.ID)
		if slices.Contains(lead.Delegates, a.ID) && reached && granted {
			delegates = append(delegates, offer)
		}
	}
	return delegates
}

// Deleted reports whether the agent is gone.
func (o Offer) Deleted() bool { return o.Agent.Name == "" }

// Instructions are all that the model is told before the conversation.
func (o Offer) Instructions() string {
	parts := []string{o.Project.Instructions, o.Agent.Instructions}
	if style := strings.TrimSpace(o.Agent.ReplyStyle); style != "" {
		parts = append(parts, "Reply style:\n"+style)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }), "\n\n")
}
