package api

import (
	"context"

	"parley/internal/agent"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/workflow"
)

// Workflows are short programs of steps, which serve as tools or answer for an agent. Each person has their own.
type Workflows struct{ caller }

func (Workflows) forMembers() []string {
	return []string{"List", "Source", "Check", "Save", "Change", "Delete", "SetCode", "Try", "Runs", "Steps"}
}

// List returns the person's workflows and codes.
func (s Workflows) List(ctx context.Context) (protocol.WorkflowList, error) {
	return s.backend.Agents.Workflows(ctx, s.owner)
}

// Source returns a workflow's file, as it was written.
func (s Workflows) Source(ctx context.Context, asked protocol.ID) (string, error) {
	w, err := s.backend.Agents.Workflow(ctx, s.owner, asked.ID)
	if err != nil {
		return "", err
	}
	return s.backend.Store.WorkflowSource(ctx, w.ID)
}

// Check returns a file's mistakes, and changes nothing.
func (s Workflows) Check(ctx context.Context, draft protocol.WorkflowDraft) ([]protocol.Mistake, error) {
	return s.backend.Agents.CheckWorkflow(ctx, s.owner, draft)
}

// Save creates or changes a workflow, unless its file has mistakes.
func (s Workflows) Save(ctx context.Context, draft protocol.WorkflowDraft) (agent.Workflow, error) {
	return s.backend.Agents.SaveWorkflow(ctx, s.owner, draft)
}

// Change sets a workflow's switch, project or permission list.
func (s Workflows) Change(ctx context.Context, change protocol.WorkflowChange) (agent.Workflow, error) {
	return s.backend.Agents.ChangeWorkflow(ctx, s.owner, change)
}

// Delete removes a workflow. Its runs stay in their conversations.
func (s Workflows) Delete(ctx context.Context, asked protocol.ID) error {
	return s.backend.Agents.DeleteWorkflow(ctx, s.owner, asked.ID)
}

// SetCode changes the code of a project, or the person's own.
func (s Workflows) SetCode(ctx context.Context, code protocol.WorkflowCode) error {
	return s.backend.Agents.SetCode(ctx, s.owner, code)
}

// Try begins a run in a new conversation. Its tools are real, and ask as they always do.
func (s Workflows) Try(ctx context.Context, trial protocol.WorkflowTrial) (protocol.Sent, error) {
	w, err := s.backend.Agents.Workflow(ctx, s.owner, trial.ID)
	if err != nil {
		return protocol.Sent{}, err
	}
	inputs, err := workflow.Typed(w.Inputs, trial.Inputs)
	if err != nil {
		return protocol.Sent{}, err
	}
	return s.backend.Conversations.Try(ctx, s.owner, w, protocol.Send{Text: inputs, Where: trial.Where})
}

// Runs returns up to 50 of the runs in the person's own conversations.
func (s Workflows) Runs(ctx context.Context, asked protocol.WorkflowRuns) ([]protocol.WorkflowRun, error) {
	w, err := s.backend.Agents.Workflow(ctx, s.owner, asked.ID)
	if asked.ID = w.ID; err != nil {
		return nil, err
	}
	return s.backend.Store.PastRuns(ctx, s.owner, asked)
}

// Steps returns the items of a run's turn. A step has its input as its call's arguments, its output as its text, and the value "line".
func (s Workflows) Steps(ctx context.Context, turn protocol.ID) ([]timeline.Item, error) {
	run, err := s.backend.Store.RunOf(ctx, turn.ID)
	if err == nil {
		_, err = s.backend.Store.Conversation(ctx, s.owner, run.Conversation)
	}
	if err != nil {
		return nil, err
	}
	return s.backend.Store.TurnItems(ctx, run.Turn)
}
