package conversation

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"parley/internal/access"
	"parley/internal/engine"
	"parley/internal/fault"
	"parley/internal/place"
	"parley/internal/store"
	"parley/internal/timeline"
)

// checkpointGrace is how long checkpoints may hold up the runtime's start or end.
const checkpointGrace = 3 * time.Second

// runBetweenCheckpoints runs the engine, off the conversation's goroutine.
func (r *run) runBetweenCheckpoints(job engine.Job, message timeline.Item) error {
	work := func() error {
		if len(job.Turn.Delegates) > 0 {
			return r.delegateForUser(job.Turn, message)
		} else if job.Flow != nil {
			return runEngine(r.work, r.Workflows, job, sink{r})
		}
		return runEngine(r.work, r.engineOf(job.Agent), job, sink{r})
	}
	if job.Folder == "" && job.Turn.Path != "" {
		r.remark(timeline.ToolLeftOut, map[string]string{"name": filepath.Base(job.Turn.Path), "code": string(fault.NotGranted)})
	} else if job.Folder != "" && !place.Exists(job.Folder) {
		if job.Turn.Coding {
			return fault.Gone(job.Folder)
		}
		r.remark(timeline.ToolLeftOut, map[string]string{"name": job.Folder, "path": job.Folder, "code": string(fault.FolderMissing)})
		job.Folder = ""
	}
	if job.Folder == "" {
		return work()
	}
	return r.stayFor(job.Folder, work)
}

// stayFor does work between two checkpoints of a folder.
func (r *run) stayFor(folder string, work func() error) (err error) {
	c, err := r.Store.Conversation(r.work, r.owner, r.id)
	if err != nil {
		return err
	}
	line := []string{r.id}
	if c.Delegation != nil {
		line = slices.Concat(c.Delegation.Line, line)
	}
	stay, err := r.Places.Enter(r.work, folder, r.job.Turn.ID, line)
	if err != nil {
		return err
	}
	defer func() { stay.Leave(r.ctx, errors.Is(err, engine.ErrWaiting)) }()
	turn, now, err := r.checkpointBefore(folder)
	if err != nil {
		return err
	}
	if stay.Begin(r.work, turn, now); turn.Before != "" {
		r.stay.Store(stay)
		defer r.checkpointAfter(turn)
	}
	return work()
}

// checkpointBefore is durable before any file is touched. A folder that can have none is worked in all the same, with a notice.
func (r *run) checkpointBefore(folder string) (turn timeline.Turn, now string, err error) {
	failed := r.Places.Checkpoints.Hold(r.work, folder, r.id)
	if failed == nil {
		now, failed = r.Places.Checkpoints.Take(r.work, folder)
	}
	if r.work.Err() != nil {
		return turn, "", r.work.Err()
	} else if failed != nil {
		r.remark(timeline.NoCheckpoint, map[string]string{"detail": fault.From(failed).Message})
	}
	err = r.call(func() error {
		// It has an After if it goes on from a wait.
		if r.turn.After != "" && r.turn.After != now {
			r.turn.Asides = append(slices.Clone(r.turn.Asides), timeline.Aside{Before: r.turn.After, After: now})
		}
		r.turn.Before, r.turn.After = cmp.Or(r.turn.Before, now), ""
		turn = r.turn
		return r.saveTurn()
	})
	return turn, now, err
}

func (r *run) saveTurn() error {
	return r.saveText(func(tx *store.Tx) error { return tx.SaveTurn(r.owner, r.id, r.turn) })
}

// checkpointAfter outlasts a Stop, and the runtime's leaving for a moment.
func (r *run) checkpointAfter(turn timeline.Turn) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.ctx))
	defer cancel()
	defer context.AfterFunc(r.ctx, func() { time.AfterFunc(checkpointGrace, cancel) })()
	items := func(ctx context.Context, id string) ([]timeline.Item, error) {
		if id == turn.ID {
			return sink{r}.Items(), nil
		}
		return r.Store.TurnItems(ctx, id)
	}
	after, err := r.Places.Checkpoints.Take(ctx, turn.Path)
	if turn.After, turn.Asides = after, r.stay.Swap(nil).Asides(after); err == nil {
		turn.Changed, err = r.Places.Count(ctx, items, turn)
	}
	if err != nil {
		slog.Warn("take a checkpoint", "conversation", r.id, "error", err)
	}
	r.mailbox <- func() { r.turn.After, r.turn.Asides, r.turn.Changed = turn.After, turn.Asides, turn.Changed }
}

// standAside keeps what changes while a live card waits, until end, from counting as the turn's.
func (r *run) standAside(card timeline.Item) (end func()) {
	stay := r.stay.Load()
	if stay == nil {
		return func() {}
	}
	// Saved at once, since a crash may come during a long wait.
	save := func() {
		asides := stay.Asides("")
		_ = r.call(func() error {
			if r.stay.Load() != stay {
				return nil
			}
			r.turn.Asides = asides
			return r.saveTurn()
		})
	}
	idle := map[int]bool{card.Card.Call: true}
	for _, item := range (sink{r}).Items() {
		idle[item.Seq] = idle[item.Seq] || item.Call != nil && item.Call.State.Over()
	}
	endWait := stay.Wait(r.ctx, strconv.Itoa(card.Seq))
	save()
	return func() {
		endWait(place.Written(slices.DeleteFunc(sink{r}.Items(), func(item timeline.Item) bool { return idle[item.Seq] })))
		save()
	}
}

// checkpointCutTurns gives the turns that a crash cut short their last checkpoint, before any other can begin.
func (m *Manager) checkpointCutTurns() {
	ctx, cancel := context.WithTimeout(m.ctx, checkpointGrace)
	defer cancel()
	m.Store.CutShort(func(owner, id string) {
		turn, err := m.Store.LastTurn(ctx, id)
		if err != nil || turn.Before == "" || turn.After != "" {
			return
		}
		after, err := m.Places.Checkpoints.Take(ctx, turn.Path)
		if turn = place.EndedAt(turn, after); err == nil {
			turn.Changed, err = m.Places.Count(ctx, m.Store.TurnItems, turn)
		}
		if err == nil {
			err = m.Store.Write(ctx, func(tx *store.Tx) error { return tx.SaveTurn(owner, id, turn) })
		}
		if err != nil {
			slog.Warn("take a checkpoint", "conversation", id, "error", err)
		}
	})
}

// releaseCheckpoints is for a conversation that has been deleted. They hold its files, so they go with the last one that worked there.
func (m *Manager) releaseCheckpoints(ctx context.Context, c timeline.Conversation, turns []timeline.Turn) {
	folders := map[string]bool{c.Workspace.Path: true}
	for _, turn := range turns {
		folders[turn.Path] = true
	}
	delete(folders, "")
	exists := func(id string) bool {
		return slices.ContainsFunc(m.People.All(), func(account access.Account) bool {
			_, err := m.Store.Conversation(ctx, account.ID, id)
			return !fault.Is(err, fault.NotFound)
		})
	}
	for folder := range folders {
		if err := m.Places.Checkpoints.Release(folder, c.ID, exists); err != nil {
			slog.Warn("erase checkpoints", "conversation", c.ID, "error", err)
		}
	}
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
