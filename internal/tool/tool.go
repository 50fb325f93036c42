// Package tool describes what a model can call. It links no protocol, so
// clients may import it; the packages below it do the work.
package tool

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"parley/internal/timeline"
)

// The names of the built-in tools.
const (
	CurrentTime    = "current_time"
	ReadPage       = "read_page"
	WebSearch      = "web_search"
	SendEmail      = "send_email"
	LoadSkill      = "load_skill"
	ReadMore       = "read_more"
	ReadAttachment = "read_attachment"
	ListFiles      = "list_files"
	SearchFiles    = "search_files"
	ReadFile       = "read_file"
	WriteFile      = "write_file"
	EditFile       = "edit_file"
	RunCommand     = "run_command"
	UpdatePlan     = "update_plan"
	AskUser        = "ask_user"
	Delegate       = "delegate"
	FollowUp       = "follow_up"
	ListTasks      = "list_tasks"
	AcceptTask     = "accept_task"
	CancelTask     = "cancel_task"
	// The steps of a workflow that call no tool show as calls of these.
	StepAsk     = "workflow_ask"
	StepIf      = "workflow_if"
	StepFor     = "workflow_for"
	StepApprove = "workflow_approve"
	// Each of these two stands for several tools, whose names begin with it.
	Browser  = "browser"
	Computer = "computer"
)

// Spec describes a tool.
type Spec struct {
	// Name is what the model calls it: at most 64 letters, digits, _ and -, starting with a letter or _.
	Name string `json:"name"`
	// Title is its own name at its MCP server, and empty for a built-in tool.
	Title       string `json:"title"`
	Server      string `json:"server"`
	Description string `json:"description"`
	// Schema is the JSON Schema of its arguments, as its author wrote it.
	Schema json.RawMessage `json:"-"`
}

// Tool is a Spec that can be run.
type Tool struct {
	Spec
	// Run gets arguments that fit the schema, and returns soon after ctx ends.
	// It makes one attempt, never more. An error's text goes to the model.
	Run func(ctx context.Context, arguments json.RawMessage) (Result, error)
	// Foresee, if set, says what a call would do, and changes nothing. After an error, whose text goes to the model, the call is not run.
	Foresee func(ctx context.Context, arguments json.RawMessage) (timeline.Effect, error)
}

// Result is what a tool returned.
type Result struct {
	Text  string
	Files []File
	// Links are the pages that a search found.
	Links []timeline.Link
	// Failed is true when the tool itself reported a failure, which Text explains.
	Failed bool
	// Exit is the status of a command that ran to its end.
	Exit *int
}

// File is a picture or another file from a tool or a model.
type File struct {
	Name string
	MIME string
	Data []byte
}

// Harmless reports whether a tool may always run unasked.
func Harmless(name string) bool {
	return slices.Contains([]string{
		CurrentTime, WebSearch, LoadSkill, ReadMore, ReadAttachment, ListFiles, SearchFiles, ReadFile,
		UpdatePlan, Delegate, FollowUp, ListTasks, AcceptTask, CancelTask,
	}, name)
}

// ItemKind returns the kind of item that a tool's call is.
func ItemKind(name string) timeline.Kind {
	if name == Delegate || name == FollowUp || IsWorkflow(name) {
		return timeline.DelegationItem
	}
	return timeline.Tool
}

// Choices are the built-in tools that an agent can be given. The others come when they are needed.
var Choices = []string{CurrentTime, WebSearch, ReadPage, SendEmail, Browser, Computer}

// OfFolder are the tools that come with a workspace.
var OfFolder = []string{ListFiles, SearchFiles, ReadFile, WriteFile, EditFile, RunCommand}

// ChoiceOf returns the one of Choices that brings a tool, or "".
func ChoiceOf(name string) string {
	for _, choice := range Choices {
		several := choice == Browser || choice == Computer
		if !several && name == choice || several && strings.HasPrefix(name, choice+"_") && !IsServed(name) && !IsWorkflow(name) {
			return choice
		}
	}
	return ""
}
