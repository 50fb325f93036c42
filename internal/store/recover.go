package store

import (
	"strings"

	"parley/internal/store/db"
	"parley/internal/timeline"
)

// interruptRunning settles the turns that the last runtime left running, keeping their streamed text.
func (tx *Tx) interruptRunning() error {
	if err := tx.mergeChunks(); err != nil {
		return err
	}
	turns, err := tx.q.RunningTurns(tx.ctx)
	for i := 0; err == nil && i < len(turns); i++ {
		err = tx.interrupt(turns[i])
	}
	return err
}

func (tx *Tx) mergeChunks() error {
	chunks, err := tx.q.Chunks(tx.ctx)
	if err != nil {
		return err
	}
	streamed := map[string][]string{}
	for _, chunk := range chunks {
		streamed[chunk.Item] = append(streamed[chunk.Item], chunk.Text)
	}
	for item, pieces := range streamed {
		if err := tx.q.AppendText(tx.ctx, strings.Join(pieces, ""), item); err != nil {
			return err
		}
		if err := tx.q.DeleteChunks(tx.ctx, item); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) interrupt(turn db.RunningTurnsRow) error {
	rows, err := tx.q.TurnItems(tx.ctx, turn.ID)
	if err != nil {
		return err
	}
	items, err := itemsOf(rows)
	if err != nil {
		return err
	}
	status, changed := timeline.Settle(items, timeline.Interrupted)
	if err := tx.SaveItems(turn.Owner, changed); err != nil {
		return err
	}
	if err := tx.q.LeaveUnread(tx.ctx, string(status), turn.Conversation); err != nil {
		return err
	}
	return tx.q.SetTurnStatus(tx.ctx, string(status), turn.ID)
}
