package protocol

import (
	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// WorkflowList is a person's workflows by name, with the codes that name their tools.
type WorkflowList struct {
	Workflows []agent.Workflow `json:"workflows"`
	Codes     []WorkflowCode   `json:"codes"`
}

// WorkflowCode begins the tool names of a project's workflows, or with no Project those of the person's private ones.
type WorkflowCode struct {
	Project  string `json:"project"`
	Code     string `json:"code"`
	Editable bool   `json:"editable,omitempty"`
}

// WorkflowDraft is a workflow's file. With no ID it is a new one, unless Replace finds one of its name.
type WorkflowDraft struct {
	ID     string `json:"id,omitempty"`
	Source string `json:"source"`
	// Project is an id or a name, and counts for a new one only.
	Project string `json:"project,omitempty"`
	Replace bool   `json:"replace,omitempty"`
}

// WorkflowChange sets what it has. ID and each agent may be a name.
type WorkflowChange struct {
	ID        string    `json:"id"`
	Enabled   *bool     `json:"enabled,omitempty"`
	Project   *string   `json:"project,omitempty"`
	Agents    *[]string `json:"agents,omitempty"`
	AllAgents *bool     `json:"allAgents,omitempty"`
}

// Mistake is one thing that is wrong with a workflow's file. Lines count from 1.
type Mistake struct {
	Line  int          `json:"line"`
	Fault *fault.Error `json:"fault"`
}

// WorkflowTrial runs a saved workflow, enabled or not, in a new conversation.
type WorkflowTrial struct {
	ID string `json:"id"`
	// Inputs are as typed: a list has an entry on each line. One that is absent takes its default.
	Inputs map[string]string `json:"inputs"`
	Where  *Where            `json:"where,omitempty"`
}

// WorkflowRuns asks for a page of the person's runs of a workflow, newest first. Before is the last turn of the page before.
type WorkflowRuns struct {
	ID     string `json:"id"`
	Before string `json:"before,omitempty"`
}

// WorkflowRun is a turn that a workflow ran.
type WorkflowRun struct {
	Conversation string        `json:"conversation"`
	Turn         timeline.Turn `json:"turn"`
	// Message is the start of what it was given.
	Message string `json:"message"`
}
