package store

import (
	"context"
	"database/sql"
	"errors"
	"math"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
)

// ErrNoWorkflow is for one that never was, or has been deleted.
var ErrNoWorkflow = fault.New(fault.NotFound, "There is no such workflow. `parley workflow list` shows them.")

// Workflows returns everyone's.
func (s *Store) Workflows(ctx context.Context) ([]agent.Workflow, error) {
	return records[agent.Workflow](s.read.Workflows(ctx))
}

// WorkflowSource returns a workflow's file.
func (s *Store) WorkflowSource(ctx context.Context, id string) (string, error) {
	source, err := s.read.WorkflowSource(ctx, id)
	if errors.Is(err, sql.ErrNoRows) {
		return "", ErrNoWorkflow
	}
	return source, explain(err)
}

// SaveWorkflow creates or changes one. With no source, it keeps the one that it has.
func (tx *Tx) SaveWorkflow(w agent.Workflow, source string) error {
	if w.ToolName = ""; source == "" {
		return tx.q.ChangeWorkflow(tx.ctx, encode(w), w.ID)
	}
	return tx.q.SaveWorkflow(tx.ctx, w.ID, w.Owner, encode(w), source)
}

// DeleteWorkflow leaves its runs, which are turns of conversations.
func (tx *Tx) DeleteWorkflow(id string) error { return tx.q.DeleteWorkflow(tx.ctx, id) }

// Codes returns those of projects and accounts, by their ids.
func (s *Store) Codes(ctx context.Context) (map[string]string, error) {
	rows, err := s.read.Codes(ctx)
	codes := map[string]string{}
	for _, row := range rows {
		codes[row.Holder] = row.Code
	}
	return codes, explain(err)
}

// SetCode gives a project or an account its code.
func (tx *Tx) SetCode(holder, code string) error { return tx.q.SetCode(tx.ctx, holder, code) }

// Run is a turn of a workflow, whose owner then was Author.
type Run struct {
	Turn, Conversation, Owner string
	Workflow, Author, Source  string
}

// BeginRun gives a saved turn the workflow's source as it is now.
func (tx *Tx) BeginRun(owner, conversation, turn, workflow string) error {
	added, err := tx.q.BeginRun(tx.ctx, turn, conversation, owner, workflow)
	if err == nil && added == 0 {
		return ErrNoWorkflow
	}
	return err
}

// RunOf returns the run that a turn is.
func (s *Store) RunOf(ctx context.Context, turn string) (Run, error) {
	row, err := s.read.RunOf(ctx, turn)
	if errors.Is(err, sql.ErrNoRows) {
		return Run{}, fault.New(fault.NotFound, "That run is no longer kept. Send the message again.")
	}
	return Run{row.Turn, row.Conversation, row.Owner, row.Workflow, row.Author, row.Source}, explain(err)
}

// PastRuns returns a page of the owner's runs of a workflow.
func (s *Store) PastRuns(ctx context.Context, owner string, asked protocol.WorkflowRuns) ([]protocol.WorkflowRun, error) {
	before := int64(math.MaxInt64)
	if asked.Before != "" {
		last, err := s.read.RunOf(ctx, asked.Before)
		if before = last.Number; err != nil {
			return []protocol.WorkflowRun{}, unlessAbsent(err)
		}
	}
	rows, err := s.read.PastRuns(ctx, owner, asked.ID, before)
	runs := make([]protocol.WorkflowRun, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		runs[i] = protocol.WorkflowRun{Conversation: rows[i].Turn.Conversation, Message: rows[i].Message}
		runs[i].Turn, err = turnOf(rows[i].Turn, rows[i].Turn.Version)
	}
	return runs, explain(err)
}

// ResumableRuns returns, without their sources, those that are not known to be over, newest first.
func (s *Store) ResumableRuns(ctx context.Context) (runs []Run, err error) {
	rows, err := s.read.ResumableRuns(ctx)
	for _, row := range rows {
		runs = append(runs, Run{Turn: row.Turn, Conversation: row.Conversation, Owner: row.Owner})
	}
	return runs, explain(err)
}

// RetireRun notes that no start need look at a run again.
func (tx *Tx) RetireRun(turn string) error { return tx.q.RetireRun(tx.ctx, turn) }
