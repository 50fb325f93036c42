package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"parley/internal/fault"
	"parley/internal/store/db"
	"parley/internal/timeline"
)

// LastTurn returns the chosen turn at the last position.
func (s *Store) LastTurn(ctx context.Context, conversation string) (timeline.Turn, error) {
	row, err := s.read.LastTurn(ctx, conversation)
	return s.withVersions(ctx, row, err)
}

// TurnVersion returns one version of the turn at a position, chosen or not.
func (s *Store) TurnVersion(ctx context.Context, conversation string, position, version int) (timeline.Turn, error) {
	row, err := s.read.TurnVersion(ctx, conversation, int64(position), int64(version))
	return s.withVersions(ctx, row, err)
}

// PositionOf returns that of a turn, or of an item's turn.
func (s *Store) PositionOf(ctx context.Context, id string) (int, error) {
	position, err := s.read.PositionOf(ctx, id)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, fault.New(fault.NotFound, "There is no such turn.")
	}
	return int(position), explain(err)
}

func (s *Store) withVersions(ctx context.Context, row db.Turn, err error) (timeline.Turn, error) {
	if errors.Is(err, sql.ErrNoRows) {
		return timeline.Turn{}, fault.New(fault.NotFound, "The conversation has no such turn. Open it again to see what it holds.")
	} else if err != nil {
		return timeline.Turn{}, explain(err)
	}
	versions, err := s.read.CountVersions(ctx, row.Conversation, row.Position)
	if err != nil {
		return timeline.Turn{}, explain(err)
	}
	return turnOf(row, versions)
}

// SaveTurn creates or updates a turn, and makes it the chosen one at its position.
func (tx *Tx) SaveTurn(owner, conversation string, t timeline.Turn) error {
	row := db.SaveTurnParams{
		ID: t.ID, Owner: owner, Conversation: conversation, Position: int64(t.Position), Version: int64(t.Version),
		Status: string(t.Status), Agent: t.Agent, Model: t.Model, ModelName: t.ModelName, Depth: string(t.Depth), Search: flag(t.Search),
		InputTokens: int64(t.Usage.Input), CachedTokens: int64(t.Usage.Cached), OutputTokens: int64(t.Usage.Output),
		StartedAt: int64(t.StartedAt), EndedAt: int64(t.EndedAt),
		Detail: encode(turnDetail{t.AgentName, t.Coding, t.Profile, t.Fill, t.Path, t.Before, t.After, t.Changed, t.Asides, t.Restores, t.Budget, t.Delegates, t.CostBelow, t.Workflow}),
	}
	if t.Usage.Cost != nil {
		row.Cost = sql.NullFloat64{Float64: *t.Usage.Cost, Valid: true}
	}
	if t.Error != nil {
		row.Error = encode(t.Error)
	}
	if err := tx.q.Unchoose(tx.ctx, conversation, row.Position, t.ID); err != nil {
		return err
	}
	return tx.q.SaveTurn(tx.ctx, row)
}

// Summary returns what stands in for a conversation's older turns for one model; Through is 0 when nothing does.
func (s *Store) Summary(ctx context.Context, conversation, model string) (timeline.Summary, error) {
	row, err := s.read.Summary(ctx, conversation, model)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return timeline.Summary{Through: int(row.Through), Text: row.Text}, explain(err)
}

// SaveSummary replaces a model's summary of a conversation.
func (tx *Tx) SaveSummary(owner, conversation, model string, summary timeline.Summary) error {
	return tx.q.SaveSummary(tx.ctx, db.SaveSummaryParams{
		Conversation: conversation, Model: model, Owner: owner, Through: int64(summary.Through), Text: summary.Text,
	})
}

type turnDetail struct {
	AgentName string               `json:"agentName,omitempty"`
	Coding    bool                 `json:"coding,omitempty"`
	Profile   string               `json:"profile,omitempty"`
	Fill      *timeline.Fill       `json:"fill,omitempty"`
	Path      string               `json:"path,omitempty"`
	Before    string               `json:"before,omitempty"`
	After     string               `json:"after,omitempty"`
	Changed   int                  `json:"changed,omitempty"`
	Asides    []timeline.Aside     `json:"asides,omitempty"`
	Restores  []timeline.Restoring `json:"restores,omitempty"`
	Budget    *timeline.Budget     `json:"budget,omitempty"`
	Delegates []string             `json:"delegates,omitempty"`
	CostBelow float64              `json:"costBelow,omitempty"`
	Workflow  string               `json:"workflow,omitempty"`
}

func turnOf(row db.Turn, versions int64) (timeline.Turn, error) {
	t := timeline.Turn{
		ID: row.ID, Position: int(row.Position), Version: int(row.Version), Versions: int(versions),
		Status: timeline.Status(row.Status), Agent: row.Agent, Model: row.Model, ModelName: row.ModelName,
		Depth: timeline.Depth(row.Depth), Search: row.Search != 0,
		Usage:     timeline.Usage{Input: int(row.InputTokens), Cached: int(row.CachedTokens), Output: int(row.OutputTokens)},
		StartedAt: timeline.Time(row.StartedAt), EndedAt: timeline.Time(row.EndedAt),
	}
	if row.Cost.Valid {
		t.Usage.Cost = &row.Cost.Float64
	}
	var d turnDetail
	err := errors.Join(decode(row.Error, &t.Error), decode(row.Detail, &d))
	t.AgentName, t.Coding, t.Profile, t.Fill = d.AgentName, d.Coding, d.Profile, d.Fill
	t.Budget, t.Delegates, t.CostBelow, t.Workflow = d.Budget, d.Delegates, d.CostBelow, d.Workflow
	t.Path, t.Before, t.After, t.Changed, t.Asides, t.Restores = d.Path, d.Before, d.After, d.Changed, d.Asides, d.Restores
	return t, err
}

// encode is for values made of strings and numbers, which cannot fail.
func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func decode(column string, into any) error {
	if column == "" {
		return nil
	}
	return explain(json.Unmarshal([]byte(column), into))
}
