package store

import (
	"context"
	"errors"
	"time"

	"parley/internal/timeline"
)

// sliceBudget leaves time for the commit within a slice of 25 ms.
const sliceBudget = 18 * time.Millisecond

// Imported is what is known of a conversation that came from another program.
type Imported struct {
	// Conversation is empty if it was never imported. It may have been deleted since.
	Conversation string `json:"-"`
	// Stamp is the source's, when it was last read.
	Stamp string `json:"stamp"`
	// Marks identify the turns, of which LastTurn is the id of the last.
	Marks    []uint32 `json:"marks"`
	LastTurn string   `json:"lastTurn"`
}

// Imported returns that for an origin, which names a source and its conversation.
func (s *Store) Imported(ctx context.Context, owner, origin string) (Imported, error) {
	row, err := s.read.Imported(ctx, owner, origin)
	known := Imported{Conversation: row.Conversation}
	err = errors.Join(unlessAbsent(err), decode(row.Record, &known))
	return known, err
}

// OriginOf is the reverse. The origin is empty for a conversation that came from no other program.
func (s *Store) OriginOf(ctx context.Context, owner, conversation string) (origin string, known Imported, err error) {
	row, err := s.read.OriginOf(ctx, conversation, owner)
	err = errors.Join(unlessAbsent(err), decode(row.Record, &known))
	return row.Origin, known, err
}

// SaveImported records what is known of an origin.
func (tx *Tx) SaveImported(owner, origin string, known Imported) error {
	return tx.q.SaveImported(tx.ctx, owner, origin, known.Conversation, encode(known))
}

// RanSession reports whether Parley itself has run a coding agent's session.
func (s *Store) RanSession(ctx context.Context, owner, session string) (bool, error) {
	count, err := s.read.RanSession(ctx, owner, session)
	return count > 0, explain(err)
}

// SaveOwnSession records that it has.
func (tx *Tx) SaveOwnSession(owner, session string) error {
	return tx.q.SaveOwnSession(tx.ctx, owner, session)
}

// Adopt gives an agent the conversations that were imported from its history before it was added.
func (tx *Tx) Adopt(owner, agent, source string) error {
	return tx.q.Adopt(tx.ctx, agent, owner, timeline.ImportedAgent+source)
}

// SaveHidden saves a conversation that nobody sees until Reveal. The next start erases one that is still hidden.
func (tx *Tx) SaveHidden(owner string, c timeline.Conversation) error {
	return errors.Join(tx.SaveConversation(owner, c), tx.q.SetDeleted(tx.ctx, unfinished, c.ID))
}

// Reveal shows a hidden conversation.
func (tx *Tx) Reveal(id string) error { return tx.q.SetDeleted(tx.ctx, visible, id) }

// Step is a small part of a long write. Done, if set, hears whether it is durable.
type Step struct {
	Run  func(*Tx) error
	Done func(error)
}

// WriteSteps runs steps in order until the channel is closed, in commits short enough for other writes not to notice.
func (s *Store) WriteSteps(steps <-chan Step) {
	for first := range steps {
		slice := []Step{first}
		err := s.submit(context.Background(), s.slices, func(tx *Tx) error {
			for i, start := 0, time.Now(); i < len(slice); i++ {
				if err := slice[i].Run(tx); err != nil {
					return err
				} else if i == len(slice)-1 && len(steps) > 0 && s.waiting.Load() == 0 && time.Since(start) < sliceBudget {
					slice = append(slice, <-steps)
				}
			}
			return nil
		})
		for _, step := range slice {
			result := err
			if err != nil && len(slice) > 1 {
				result = s.Write(context.Background(), step.Run)
			}
			if step.Done != nil {
				step.Done(result)
			}
		}
	}
}
