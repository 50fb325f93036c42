package agent

import (
	"maps"
	"slices"

	"parley/internal/access"
	"parley/internal/fault"
)

// Level is what a person may do with another's agent.
type Level string

// The levels.
const (
	View Level = "view" // chat with it
	Edit Level = "edit" // also see and change its settings
)

// Holder is the sort of thing that a permission is for.
type Holder string

// The holders.
const (
	OnePerson      Holder = "person"
	ProjectMembers Holder = "members"
	Everyone       Holder = "everyone"
)

// Permission is one line of an agent's list. ID is the account's or the project's.
type Permission struct {
	Holder Holder `json:"holder"`
	ID     string `json:"id,omitempty"`
	Level  Level  `json:"level"`
}

// Team is what permissions are judged by.
type Team struct {
	Account func(id string) access.Account
	// Projects are everyone's.
	Projects []Project
}

// Project returns one, or the zero one.
func (t Team) Project(id string) Project {
	if at := slices.IndexFunc(t.Projects, func(p Project) bool { return p.ID == id }); at >= 0 {
		return t.Projects[at]
	}
	return Project{}
}

// Level returns the highest that a list gives an account, and "" for none.
func (t Team) Level(list []Permission, account string) (level Level) {
	for _, p := range list {
		listed := p.Holder == Everyone || p.Holder == OnePerson && p.ID == account || p.Holder == ProjectMembers && t.Project(p.ID).Has(account)
		if listed && level != Edit {
			level = p.Level
		}
	}
	return level
}

// Has reports whether an account owns an agent or is on its list. Nobody has a disabled account's.
func (t Team) Has(a Agent, account string) bool {
	return a.Owner == account || t.Level(a.Permissions, account) != "" && t.Account(a.Owner).Active()
}

// withOwnKeys leaves out the keys of those who can no longer edit the agent, and so could not take them back.
func (t Team) withOwnKeys(a Agent) Agent {
	a.Keys = maps.Clone(a.Keys)
	maps.DeleteFunc(a.Keys, func(_, key string) bool {
		holder := access.KeyHolder(key)
		return key != "" && holder != a.Owner && t.Level(a.Permissions, holder) != Edit
	})
	return a
}

// keyHolders names the other members on whose keys an agent runs. They may be able to read its requests at their provider.
func (t Team) keyHolders(a Agent, person string) (names []string) {
	for _, key := range a.Keys {
		if holder := t.Account(access.KeyHolder(key)); holder.ID != person && !holder.Admin {
			names = append(names, holder.Name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// trusts reports whether none but the person and administrators can change what an agent is told.
func (t Team) trusts(a Agent, person string) bool {
	safe := func(id string) bool { return id == person || t.Account(id).Admin }
	if project := t.Project(a.Project); !safe(a.Owner) || project.ID != "" && !safe(project.Owner) {
		return false
	}
	return a.Coding != nil || !slices.ContainsFunc(a.Permissions, func(p Permission) bool {
		return p.Level == Edit && (p.Holder != OnePerson || !safe(p.ID))
	})
}

// ForEditor refuses one who may only chat with the agent.
func (o Offer) ForEditor() error {
	if o.Editable {
		return nil
	} else if o.Own {
		return access.ErrAdminsOnly
	}
	return fault.New(fault.ViewOnly, "You can chat with %s, but not edit it. Ask its owner for Edit.", o.Agent.Name).With("name", o.Agent.Name)
}

// ForOwner refuses anyone else.
func (o Offer) ForOwner() error {
	if o.Own {
		return nil
	}
	return OwnerOnly(o.Agent.Name)
}

// OwnerOnly refuses what only the owner of an agent or a project may do.
func OwnerOnly(name string) error {
	return fault.New(fault.OwnerOnly, "Only the owner of %s can do that.", name).With("name", name)
}

// Blank returns an agent with an id and nothing else, whose lists are not null.
func Blank(id string) Agent {
	return Agent{
		ID: id, Models: []string{}, Tools: []string{}, Servers: []string{}, Skills: []string{},
		Keys: map[string]string{}, Rules: map[string]Rule{},
	}
}

// MayEdit reports whether an account can change what an agent does.
func (t Team) MayEdit(a Agent, account string) bool {
	editor := t.Account(account)
	return editor.Active() && t.isEditor(a, editor)
}

func (t Team) isEditor(a Agent, account access.Account) bool {
	return (a.Owner == account.ID || t.Level(a.Permissions, account.ID) == Edit) && (a.Coding == nil || account.IsAdmin())
}
