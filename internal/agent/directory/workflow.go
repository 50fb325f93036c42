package directory

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"parley/internal/access"
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/workflow"
)

// workflows returns everyone's, with their tools' names. One whose owner is no longer in its project is private.
func workflows(ctx context.Context, from *store.Store, team agent.Team) ([]agent.Workflow, error) {
	all, err := from.Workflows(ctx)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	codes, err := from.Codes(ctx)
	for i := range all {
		w := &all[i]
		if !team.Project(w.Project).Has(w.Owner) {
			w.Project = ""
		}
		if w.ToolCode != "" {
			w.ToolName = tool.WorkflowName(codes[w.Holder()], w.ToolCode)
		}
	}
	return all, err
}

func ownWorkflows(r agent.Roster) []agent.Workflow {
	return slices.DeleteFunc(append([]agent.Workflow{}, r.Workflows...), func(w agent.Workflow) bool { return w.Owner != r.Person.ID })
}

func findWorkflow(r agent.Roster, idOrName string) (agent.Workflow, error) {
	own := ownWorkflows(r)
	at := slices.IndexFunc(own, func(w agent.Workflow) bool { return w.ID == idOrName || strings.EqualFold(w.Name, idOrName) })
	if at < 0 {
		at = slices.IndexFunc(own, func(w agent.Workflow) bool {
			return idOrName != "" && (w.ToolCode == idOrName || w.ToolName == idOrName)
		})
	}
	if at < 0 {
		return agent.Workflow{}, store.ErrNoWorkflow
	}
	return own[at], nil
}

// Workflow returns one of the person's own, by its id, name or tool.
func (d *Directory) Workflow(ctx context.Context, person, idOrName string) (agent.Workflow, error) {
	r, err := d.roster(ctx, person, nil)
	if err != nil {
		return agent.Workflow{}, err
	}
	return findWorkflow(r, idOrName)
}

// Workflows returns the person's own.
func (d *Directory) Workflows(ctx context.Context, person string) (protocol.WorkflowList, error) {
	r, err := d.roster(ctx, person, nil)
	codes, codesErr := d.Store.Codes(ctx)
	if err = cmp.Or(err, codesErr); err != nil {
		return protocol.WorkflowList{}, err
	}
	list := protocol.WorkflowList{Workflows: ownWorkflows(r), Codes: []protocol.WorkflowCode{{Code: codeOf(r, codes, person), Editable: true}}}
	slices.SortFunc(list.Workflows, func(a, b agent.Workflow) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	for i, w := range list.Workflows {
		list.Workflows[i] = r.Listed(w)
	}
	for _, p := range r.Projects {
		list.Codes = append(list.Codes, protocol.WorkflowCode{Project: p.ID, Code: codeOf(r, codes, p.ID), Editable: p.Editable})
	}
	return list, nil
}

// CheckWorkflow returns the mistakes that would keep a file from being saved.
func (d *Directory) CheckWorkflow(ctx context.Context, person string, draft protocol.WorkflowDraft) ([]protocol.Mistake, error) {
	r, err := d.roster(ctx, person, nil)
	if err != nil {
		return nil, err
	}
	_, mistakes, err := d.drafted(ctx, r, draft)
	return append([]protocol.Mistake{}, mistakes...), err
}

// SaveWorkflow creates or changes one. A new one is enabled, for the agent of its trigger, or else for all in its scope.
func (d *Directory) SaveWorkflow(ctx context.Context, person string, draft protocol.WorkflowDraft) (agent.Workflow, error) {
	return d.changeWorkflow(ctx, person, draft.Source, func(r agent.Roster) (agent.Workflow, error) {
		w, mistakes, err := d.drafted(ctx, r, draft)
		if err == nil && len(mistakes) > 0 {
			err = workflow.Refuse(mistakes)
		}
		return w, err
	})
}

// drafted returns the workflow that a draft would make.
func (d *Directory) drafted(ctx context.Context, r agent.Roster, draft protocol.WorkflowDraft) (w agent.Workflow, mistakes []protocol.Mistake, err error) {
	servers, err := d.Store.Servers(ctx, access.House)
	if err != nil {
		return w, nil, err
	}
	p, mistakes := workflow.Parse(draft.Source, knownTo(r, servers))
	if draft.ID != "" {
		w, err = findWorkflow(r, draft.ID)
	} else if same, _ := findWorkflow(r, p.Name); draft.Replace && strings.EqualFold(same.Name, p.Name) && same.ID != "" {
		w = same
	} else {
		w = agent.Workflow{ID: timeline.NewID(), Owner: r.Person.ID, Enabled: true, AllAgents: p.Trigger == "", Agents: []string{}}
		w.Project, err = projectID(r, draft.Project)
	}
	note := func(field string, wrong *fault.Error) {
		mistakes = append(mistakes, protocol.Mistake{Line: p.Lines[field], Fault: wrong})
	}
	answered, _ := r.FindAsShown(p.Trigger)
	if id := answered.Agent.ID; id != "" && (answered.Agent.Coding != nil || !answered.Editable) {
		note("trigger", fault.New(fault.NotAnswerable, "A workflow can answer only for a chat agent that you may edit, and %s is not one.", p.Trigger).With("name", p.Trigger))
	} else if id != "" && id != w.Answers && !slices.Contains(w.Agents, id) {
		w.Agents = append(slices.Clone(w.Agents), id)
	}
	w.Name, w.Description, w.ToolCode, w.Inputs, w.Answers = p.Name, p.Description, p.ToolCode, p.Inputs, answered.Agent.ID
	for _, other := range r.Workflows {
		if other.ID == w.ID {
			continue
		} else if other.Owner == w.Owner && strings.EqualFold(other.Name, w.Name) {
			note("name", fault.From(agent.NameTaken(w.Name)))
		}
		if sameTool(w, other) {
			note("tool", fault.From(agent.NameTaken(w.ToolCode)))
		}
		if w.Answers != "" && other.Answers == w.Answers && r.Team.MayEdit(answered.Agent, other.Owner) {
			note("trigger", fault.New(fault.Answered, "The workflow %q has that agent's conversations as its trigger already. Remove it there first.", other.Name).With("name", other.Name))
		}
	}
	slices.SortStableFunc(mistakes, func(a, b protocol.Mistake) int { return a.Line - b.Line })
	return w, mistakes, err
}

func sameTool(a, b agent.Workflow) bool {
	return a.ID != b.ID && a.ToolCode != "" && a.ToolCode == b.ToolCode && a.Holder() == b.Holder()
}

func knownTo(r agent.Roster, servers []tool.Server) workflow.Known {
	const mostNamed = 12
	return workflow.Known{
		Agent: func(name string) *fault.Error {
			if _, err := r.FindAsShown(name); err == nil {
				return nil
			}
			var names []string
			for _, offer := range r.Offers[:min(len(r.Offers), mostNamed)] {
				names = append(names, offer.Agent.Name)
			}
			known := strings.Join(names, ", ")
			return fault.New(fault.UnknownAgent, "You have no agent named %q. Write a name such as: %s.", name, known).With("name", name).With("known", known)
		},
		Tool: func(name string) *fault.Error {
			served := func(s tool.Server) bool { return tool.IsServedBy(name, s.Name) && r.Person.MayUseServer(s.Name) }
			if builtIn := tool.ChoiceOf(name); builtIn != "" && r.Person.MayUseTool(builtIn) || slices.Contains(tool.OfFolder, name) || slices.ContainsFunc(servers, served) {
				return nil
			}
			return fault.New(fault.UnknownTool, "A step has no tool named %q. Write a built-in or MCP tool's name, as an agent's Tools tab has it.", name).With("name", name)
		},
	}
}

func projectID(r agent.Roster, idOrName string) (string, error) {
	if idOrName == "" {
		return "", nil
	}
	project, err := r.FindProject(idOrName)
	return project.ID, err
}

// ChangeWorkflow sets a workflow's switch, project or permission list.
func (d *Directory) ChangeWorkflow(ctx context.Context, person string, change protocol.WorkflowChange) (agent.Workflow, error) {
	return d.changeWorkflow(ctx, person, "", func(r agent.Roster) (agent.Workflow, error) {
		w, err := findWorkflow(r, change.ID)
		w.Enabled, w.AllAgents = *cmp.Or(change.Enabled, &w.Enabled), *cmp.Or(change.AllAgents, &w.AllAgents)
		if err == nil && change.Project != nil {
			if w.Project, err = projectID(r, *change.Project); slices.ContainsFunc(r.Workflows, func(other agent.Workflow) bool { return sameTool(w, other) }) {
				err = cmp.Or(err, agent.NameTaken(w.ToolCode))
			}
		}
		if err != nil || change.Agents == nil {
			return w, err
		}
		before := w.Agents
		w.Agents = []string{}
		for _, name := range *change.Agents {
			offer, err := r.Find(name)
			if err = cmp.Or(err, offer.ForEditor()); err != nil && !slices.Contains(before, name) {
				return w, err
			} else if err == nil && !slices.Contains(w.Agents, offer.Agent.ID) {
				w.Agents = append(w.Agents, offer.Agent.ID)
			}
		}
		return w, nil
	})
}

// changeWorkflow saves what plan returns. The codes that its name has, or would have without its project, are fixed from then on.
func (d *Directory) changeWorkflow(ctx context.Context, person, source string, plan func(agent.Roster) (agent.Workflow, error)) (w agent.Workflow, err error) {
	err = d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		codes, err := d.Store.Codes(ctx)
		if err == nil {
			w, err = plan(r)
		}
		return func(tx *store.Tx) (err error) {
			for _, holder := range []string{w.Holder(), w.Owner} {
				codes[holder] = codeOf(r, codes, holder)
				err = errors.Join(err, tx.SetCode(holder, codes[holder]))
			}
			return errors.Join(err, tx.SaveWorkflow(w, source))
		}, err
	})
	if err != nil {
		return agent.Workflow{}, err
	}
	d.Events.PublishToAll(protocol.Event{Type: protocol.WorkflowsChanged})
	return d.Workflow(ctx, person, w.ID)
}

// DeleteWorkflow removes one. Its runs stay in their conversations, and one that is under way goes on.
func (d *Directory) DeleteWorkflow(ctx context.Context, person, idOrName string) error {
	defer d.Events.PublishToAll(protocol.Event{Type: protocol.WorkflowsChanged})
	return d.change(ctx, person, func(r agent.Roster) (func(*store.Tx) error, error) {
		w, err := findWorkflow(r, idOrName)
		return func(tx *store.Tx) error { return tx.DeleteWorkflow(w.ID) }, err
	})
}
