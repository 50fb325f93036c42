package place

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"strings"

	"github.com/natefinch/atomic"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// leavingMark follows the name of a scratch folder whose conversation is being deleted.
// Only a marked one is ever erased at a start: a restore also leaves folders that no conversation names.
const leavingMark = ".leaving"

// leaving is what Discard needs to know, and the database no longer does.
type leaving struct {
	Owner     string
	Workspace timeline.Workspace
}

// WillDiscard comes before a conversation is deleted, so that FinishDiscards can make up for a crash. A full disk must not stop the deletion.
func (p *Places) WillDiscard(owner string, c timeline.Conversation) {
	if !Exists(p.scratch(c.ID)) {
		return
	}
	mark := p.scratch(c.ID) + leavingMark
	record, _ := json.Marshal(leaving{owner, c.Workspace})
	if err := atomic.WriteFile(mark, bytes.NewReader(record)); err != nil {
		slog.Warn("mark a scratch folder", "conversation", c.ID, "error", err)
		_ = os.Remove(mark) // an earlier one may be of another workspace
	}
}

// Discard comes afterwards, and does what Scratch says.
func (p *Places) Discard(ctx context.Context, owner string, c timeline.Conversation) error {
	err := p.discard(ctx, owner, c)
	if err == nil {
		_ = os.Remove(p.scratch(c.ID) + leavingMark) // or else the next start does
	}
	return err
}

// FinishDiscards is for a start, before any conversation is live.
func (p *Places) FinishDiscards(ctx context.Context) {
	entries, _ := os.ReadDir(p.scratch("")) // there is none before the first
	for _, entry := range entries {
		id, marked := strings.CutSuffix(entry.Name(), leavingMark)
		if !marked || id == "" {
			continue
		}
		var was leaving
		record, err := os.ReadFile(p.scratch(entry.Name()))
		if err == nil {
			err = json.Unmarshal(record, &was)
		}
		if err == nil {
			if _, err = p.Agents.Store.Conversation(ctx, was.Owner, id); err == nil {
				err = os.Remove(p.scratch(entry.Name()))
			} else if fault.Is(err, fault.NotFound) {
				err = p.Discard(ctx, was.Owner, timeline.Conversation{ID: id, Workspace: was.Workspace})
			}
		}
		if err != nil {
			slog.Warn("erase a scratch folder", "conversation", id, "error", err)
		}
	}
}
