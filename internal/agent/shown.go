package agent

import (
	"maps"
	"slices"

	"parley/internal/access"
	"parley/internal/tool"
)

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
