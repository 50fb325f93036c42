package agent

import (
	"maps"
	"slices"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/tool"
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

// Shown returns the roster without what its person may not see.
func (r *Roster) Shown() Roster {
	shown := *r
	shown.Offers, shown.Projects = slices.Clone(r.Offers), slices.Clone(r.Projects)
	for i, project := range r.Projects {
		shown.Projects[i] = project.ShownTo(r.Person)
	}
	shown.Names = map[string]string{}
	for _, offer := range r.Behind {
		shown.Names[offer.Agent.ID] = offer.Agent.Name
	}
	for _, w := range r.Workflows {
		if w.Owner == r.Person.ID {
			shown.Names[WorkflowMark+w.ID] = w.Name
		}
	}
	for i, offer := range r.Offers {
		shown.Offers[i].Project = offer.Project.ShownTo(r.Person)
		if shown.Offers[i].Agent = offer.Agent.ShownTo(r.Person); !offer.Editable {
			shown.Offers[i].Agent = offer.card(r.Person)
		}
	}
	return shown
}

// ShownTo has only the name for one who is no member, and the folder for one who may work in it.
func (p Project) ShownTo(person access.Account) Project {
	switch {
	case !p.Has(person.ID):
		return Project{ID: p.ID, Name: p.Name}
	case !person.May(access.WorkInFolder, p.ID):
		p.Folder = ""
	}
	if !person.IsAdmin() {
		p.Copy, p.Setup = nil, ""
	}
	return p
}

// card is what it takes to pick the agent and chat with it.
func (o Offer) card(person access.Account) Agent {
	a, card := o.Agent, Blank(o.Agent.ID)
	card.Name, card.Description, card.AllowChat, card.Project, card.Owner = a.Name, a.Description, a.AllowChat, a.Project, a.Owner
	if slices.Contains(a.Tools, tool.WebSearch) {
		card.Tools = []string{tool.WebSearch} // which the composer's switch starts from
	}
	// Whoever can give it a folder must know what it would do there unasked.
	for _, name := range []string{tool.WriteFile, tool.EditFile, tool.RunCommand} {
		if a.Rules[name] == Allow && o.Trusted && (person.IsAdmin() || len(person.Powers) > 0) {
			card.Rules[name] = Allow
		}
	}
	if a.Coding != nil {
		card.Coding = &Coding{Command: []string{}, Profiles: []Profile{}}
	}
	return card
}

// Blank returns an agent with an id and nothing else, whose lists are not null.
func Blank(id string) Agent {
	return Agent{
		ID: id, Models: []string{}, Tools: []string{}, Servers: []string{}, Skills: []string{},
		Keys: map[string]string{}, Rules: map[string]Rule{},
	}
}

// ShownTo leaves out the tools that are not for an editor, and their rules.
func (a Agent) ShownTo(editor access.Account) Agent {
	a.Tools, a.Servers = only(a.Tools, editor.MayUseTool), only(a.Servers, editor.MayUseServer)
	a.Rules = maps.Clone(a.Rules)
	maps.DeleteFunc(a.Rules, func(name string, _ Rule) bool { return !seesRule(editor, name) })
	return a
}

func seesRule(editor access.Account, toolName string) bool {
	if editor.IsAdmin() || !tool.IsServed(toolName) {
		return editor.MayUseTool(toolName)
	}
	return slices.ContainsFunc(editor.Powers, func(p access.Power) bool { return p.Kind == access.UseServer && tool.IsServedBy(toolName, p.Target) })
}

func only(names []string, keep func(string) bool) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return !keep(name) })
}

// EditedBy returns an edit of old with what the editor could not see put back, or refuses one that gives the agent more than they have.
func (a Agent) EditedBy(editor access.Account, old Agent) (Agent, error) {
	if !editor.IsAdmin() && (a.Coding != nil || old.Coding != nil) {
		return a, access.ErrAdminsOnly
	}
	var err error
	if a.Tools, err = withUnseen(a.Tools, old.Tools, editor.MayUseTool); err != nil {
		return a, err
	}
	if a.Servers, err = withUnseen(a.Servers, old.Servers, editor.MayUseServer); err != nil {
		return a, err
	}
	for provider, key := range a.Keys {
		if key != old.Keys[provider] && key != "" && access.KeyHolder(key) != editor.ID {
			return a, Refuse("it can only be given a key of your own")
		}
	}
	a.Rules = a.ShownTo(editor).Rules
	for name, rule := range a.Rules {
		// It would outlast their place on the list.
		if rule == Allow && old.Rules[name] != Allow && editor.ID != a.Owner && !editor.IsAdmin() {
			return a, OwnerOnly(a.Name)
		}
	}
	for name, rule := range old.Rules {
		if !seesRule(editor, name) {
			a.Rules[name] = rule
		}
	}
	return a, nil
}

func withUnseen(chosen, old []string, may func(string) bool) ([]string, error) {
	for _, name := range chosen {
		if !may(name) && !slices.Contains(old, name) {
			return nil, access.NotGranted(name)
		}
	}
	return distinct(slices.Concat(chosen, only(old, func(name string) bool { return !may(name) }))), nil
}

// MayEdit reports whether an account can change what an agent does.
func (t Team) MayEdit(a Agent, account string) bool {
	editor := t.Account(account)
	return editor.Active() && t.isEditor(a, editor)
}

func (t Team) isEditor(a Agent, account access.Account) bool {
	return (a.Owner == account.ID || t.Level(a.Permissions, account.ID) == Edit) && (a.Coding == nil || account.IsAdmin())
}
