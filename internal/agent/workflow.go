package agent

import (
	"encoding/json"
	"slices"
	"strings"

	"parley/internal/words"
)

// WorkflowMark stands before a workflow's id where that is a conversation's agent, or is barred below one.
const WorkflowMark = "workflow:"

// WorkflowToolMark stands before the id of a workflow that is barred only as a tool, whatever that is named later.
const WorkflowToolMark = "tool of workflow "

// ServerMark sets a barred server apart from a tool, whose name has no space.
const ServerMark = "server "

// Workflow is all that is kept of one, but for its source.
type Workflow struct {
	ID    string `json:"id"`
	Owner string `json:"owner,omitempty"`
	// Project is empty for a private one.
	Project string `json:"project"`
	Enabled bool   `json:"enabled"`
	// Agents are the ids on its permission list. AllAgents adds the chat agents in its scope: its project's, or else its owner's.
	Agents    []string `json:"agents"`
	AllAgents bool     `json:"allAgents"`

	// The rest is read from the source.
	Name        string  `json:"name"`
	Description string  `json:"description"`
	ToolCode    string  `json:"toolCode"`
	Inputs      []Input `json:"inputs"`
	// Answers is the id of the agent whose conversations trigger it.
	Answers string `json:"answers"`
	// ToolName is what a model calls it, as of now. It is empty with no ToolCode.
	ToolName string `json:"toolName"`
	// Only a list has these: the ids of its owner's agents that are in its scope, and of those that have it while it is enabled.
	Scope     []string `json:"scope,omitempty"`
	Permitted []string `json:"permitted,omitempty"`
}

// InputType is a JSON Schema type.
type InputType string

// The types.
const (
	TextInput    InputType = "string"
	NumberInput  InputType = "number"
	IntegerInput InputType = "integer"
	BooleanInput InputType = "boolean"
	ListInput    InputType = "array"
)

// Input is a value that a workflow is given.
type Input struct {
	Name        string    `json:"name"`
	Type        InputType `json:"type"`
	Description string    `json:"description,omitempty"`
	// Default is JSON. An input with none is required.
	Default string `json:"default,omitempty"`
}

// SchemaOf returns the JSON Schema of an object that has the inputs.
func SchemaOf(inputs []Input) json.RawMessage {
	properties, required := map[string]any{}, []string{}
	for _, input := range inputs {
		property := map[string]any{"type": input.Type}
		if input.Type == ListInput {
			property["items"] = map[string]any{"type": TextInput}
		}
		if input.Description != "" {
			property["description"] = input.Description
		}
		if properties[input.Name] = property; input.Default == "" {
			required = append(required, input.Name)
		}
	}
	schema, _ := json.Marshal(map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false})
	return schema
}

// Holder is the project, or else the account, whose code begins its tool's name.
func (w Workflow) Holder() string {
	if w.Project != "" {
		return w.Project
	}
	return w.Owner
}

func (w Workflow) inScope(a Agent) bool {
	return a.Coding == nil && (w.Project != "" && a.Project == w.Project || w.Project == "" && a.Owner == w.Owner)
}

// permits reports whether a workflow's list has an agent. Only one who may edit an agent can give it a workflow.
func (t Team) permits(w Workflow, a Agent) bool {
	return (slices.Contains(w.Agents, a.ID) || w.AllAgents && w.inScope(a)) && t.MayEdit(a, w.Owner)
}

func (t Team) reaches(w Workflow, a Agent) bool { return w.Enabled && t.permits(w, a) }

// Listed returns one of the person's workflows with its Scope and Permitted.
func (r *Roster) Listed(w Workflow) Workflow {
	for _, o := range r.Offers {
		if w.inScope(o.Agent) && o.Editable {
			w.Scope = append(w.Scope, o.Agent.ID)
		}
		if r.Team.permits(w, o.Agent) {
			w.Permitted = append(w.Permitted, o.Agent.ID)
		}
	}
	return w
}

// Answering returns the workflow that answers in the agent's place, if there is one and it is not barred.
func (o Offer) Answering(barred []string) (Workflow, bool) {
	for _, w := range o.Workflows {
		if o.IsWorkflow() || w.Answers == o.Agent.ID && !slices.Contains(barred, WorkflowMark+w.ID) {
			return w, true
		}
	}
	return Workflow{}, false
}

// IsWorkflow reports whether the offer is no agent, but a workflow with a conversation of its own.
func (o Offer) IsWorkflow() bool { return strings.HasPrefix(o.Agent.ID, WorkflowMark) }

// AsAgent returns the workflow as it stands in a conversation of its own.
func (w Workflow) AsAgent() Offer {
	a := Blank(WorkflowMark + w.ID)
	a.Name, a.Owner = w.Name, w.Owner
	return Offer{Agent: a, Models: []string{}, Workflows: []Workflow{w}}
}

// usableWorkflows are the person's own, and those of their agents.
func (r *Roster) usableWorkflows() []Workflow {
	return slices.DeleteFunc(slices.Clone(r.Workflows), func(w Workflow) bool {
		has := func(o Offer) bool { return r.Team.reaches(w, o.Agent) }
		return w.Owner != r.Person.ID && !slices.ContainsFunc(r.Offers, has) && !slices.ContainsFunc(r.Behind, has)
	})
}

// FindAsShown is Find, which also knows the agents that Parley ships with by their Chinese names.
func (r *Roster) FindAsShown(name string) (Offer, error) {
	found, err := r.Find(name)
	for i := 0; err != nil && i < len(r.Offers); i++ {
		if a := r.Offers[i].Agent; words.Chinese.Starter(a.ID, "name", a.Name) == name {
			return r.Offers[i], nil
		}
	}
	return found, err
}
