package conversation

import (
	"context"
	"log/slog"

	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/place"
	"parley/internal/store"
	"parley/internal/timeline"
)

// runBetweenCheckpoints runs the engine, off the conversation's goroutine.
func (r *run) runBetweenCheckpoints(job engine.Job, before string, message timeline.Item) error {
	work := func() error {
		if len(job.Turn.Delegates) > 0 {
			return r.delegateForUser(job.Turn, message)
		}
		return runEngine(r.work, r.engineOf(job.Agent), job, sink{r})
	}
	if job.Folder != "" && !place.Exists(job.Folder) {
		if job.Turn.Coding {
			return fault.Gone(job.Folder)
		}
		r.remark(timeline.ToolLeftOut, map[string]string{"name": job.Folder, "path": job.Folder, "code": string(fault.FolderMissing)})
		job.Folder = ""
	}
	if job.Folder == "" {
		return work()
	}
	leave, err := r.Places.Enter(r.work, job.Folder)
	if err != nil {
		return err
	}
	defer leave()
	if before == "" {
		if before, err = r.checkpointBefore(job.Folder); err != nil {
			return err
		}
	}
	if before != "" {
		defer r.checkpointAfter(job.Folder, before)
	}
	return work()
}

// checkpointBefore is durable before any file is touched. A folder that can have none is worked in all the same, with a notice.
func (r *run) checkpointBefore(folder string) (string, error) {
	before, err := r.Places.Checkpoints.Take(r.work, folder)
	if err != nil {
		if r.work.Err() == nil {
			r.remark(timeline.NoCheckpoint, map[string]string{"detail": fault.From(err).Message})
		}
		return "", r.work.Err()
	}
	return before, r.call(func() error {
		r.turn.Before = before
		return r.saveText(func(tx *store.Tx) error { return tx.SaveTurn(r.owner, r.id, r.turn) })
	})
}

// checkpointAfter outlasts a Stop. Without it, the turn's changes are read up to the present.
func (r *run) checkpointAfter(folder, before string) {
	after, err := r.Places.Checkpoints.Take(r.ctx, folder)
	var changes []timeline.Diff
	if err == nil && after != before {
		changes, err = r.Places.Checkpoints.Changes(r.ctx, folder, before, after)
	}
	if err != nil {
		slog.Warn("take a checkpoint", "conversation", r.id, "error", err)
		after = ""
	}
	r.mailbox <- func() { r.turn.After, r.turn.Changed = after, len(changes) }
}

// remark adds a notice before the engine starts, once in a turn.
func (r *run) remark(code timeline.NoticeCode, values map[string]string) {
	items := sink{r}.Items()
	for _, item := range items {
		if item.Notice == code && item.Values["name"] == values["name"] {
			return
		}
	}
	sink{r}.Put(timeline.Item{Seq: items[len(items)-1].Seq + 1, Kind: timeline.Notice, Notice: code, Values: values})
}

// NoteRestore records a restore with the last turn, where it can be undone, and from where the agent hears of it.
func (m *Manager) NoteRestore(ctx context.Context, owner, id string, restore timeline.Restoring) error {
	return m.with(context.WithoutCancel(ctx), owner, id, func(l *live, c timeline.Conversation) (err error) {
		var turn timeline.Turn
		if l.run != nil {
			l.run.turn.Restores = append(l.run.turn.Restores, restore)
			turn = l.run.turn
		} else if turn, err = l.Store.LastTurn(l.ctx, id); err != nil {
			return err
		} else {
			turn.Restores = append(turn.Restores, restore)
		}
		if err := l.commit(c, func(tx *store.Tx) error { return tx.SaveTurn(owner, id, turn) }); err != nil {
			return err
		}
		if l.run != nil {
			turn = l.run.shown()
		}
		l.publishTurn(turn)
		return nil
	})
}
