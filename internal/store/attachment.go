package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"parley/internal/fault"
	"parley/internal/store/db"
	"parley/internal/timeline"
)

// ErrNoAttachment is for an attachment that is not there, or not the caller's.
var ErrNoAttachment = fault.New(fault.NotFound, "That attachment is no longer there. Attach the file again.")

// Placed is an attachment, and where it is.
type Placed struct {
	timeline.Attachment
	Conversation string
	// Turn is empty until it is sent.
	Turn string
}

// Attachment returns one of the owner's attachments.
func (s *Store) Attachment(ctx context.Context, owner, id string) (placed Placed, err error) {
	row, err := s.read.Attachment(ctx, owner, id)
	if errors.Is(err, sql.ErrNoRows) {
		return placed, ErrNoAttachment
	} else if err != nil {
		return placed, explain(err)
	}
	placed.Conversation, placed.Turn = row.Conversation, row.Turn.String
	return placed, decode(row.Record, &placed.Attachment)
}

// UnsentAttachments returns those in a conversation's composer.
func (s *Store) UnsentAttachments(ctx context.Context, owner, conversation string) ([]timeline.Attachment, error) {
	records, err := s.read.UnsentAttachments(ctx, conversation, owner)
	all := make([]timeline.Attachment, len(records))
	for i := 0; err == nil && i < len(records); i++ {
		err = decode(records[i], &all[i])
	}
	return all, explain(err)
}

// AttachmentsThrough returns those of a conversation's chosen turns up to a position, oldest first.
func (s *Store) AttachmentsThrough(ctx context.Context, conversation string, position int) ([]timeline.Attachment, error) {
	rows, err := s.read.ChosenAttachments(ctx, conversation)
	rows = slices.DeleteFunc(rows, func(row db.ChosenAttachmentsRow) bool { return int(row.Position) > position })
	slices.SortStableFunc(rows, func(a, b db.ChosenAttachmentsRow) int { return cmp.Compare(a.Position, b.Position) })
	all := make([]timeline.Attachment, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		err = decode(rows[i].Record, &all[i])
	}
	return all, explain(err)
}

// KnownContent returns what reading a file gave for any attachment, or zero.
func (s *Store) KnownContent(ctx context.Context, hash string) (timeline.Content, error) {
	var known timeline.Attachment
	records, err := s.read.ReadAttachment(ctx, hash)
	if len(records) > 0 {
		err = decode(records[0], &known)
	}
	return known.Content, explain(err)
}

// SaveAttachment creates an attachment, or moves or changes it.
func (tx *Tx) SaveAttachment(owner string, placed Placed) error {
	return tx.q.SaveAttachment(tx.ctx, db.SaveAttachmentParams{
		ID: placed.ID, Owner: owner, Conversation: placed.Conversation, Turn: sql.NullString{String: placed.Turn, Valid: placed.Turn != ""},
		Hash: placed.Hash, Record: encode(placed.Attachment),
	})
}

// MoveUnsent is SaveAttachment for one that must still be in a composer, from which another client may have taken it.
func (tx *Tx) MoveUnsent(owner string, placed Placed) error {
	if found, err := tx.q.IsUnsent(tx.ctx, placed.ID); err != nil || found == 0 {
		return cmp.Or[error](err, ErrNoAttachment)
	}
	return tx.SaveAttachment(owner, placed)
}

// DeleteUnsent takes an attachment out of its composer.
func (s *Store) DeleteUnsent(ctx context.Context, owner, id string) error {
	defer wake(s.released)
	return s.Write(ctx, func(tx *Tx) error { return tx.q.DeleteUnsentAttachment(tx.ctx, owner, id) })
}

// Released gets a value when files may have lost their last use.
func (s *Store) Released() <-chan struct{} { return s.released }

// ReleasedFiles returns the hashes of some such files.
func (s *Store) ReleasedFiles(ctx context.Context) ([]string, error) {
	hashes, err := s.read.ReleasedFiles(ctx)
	return hashes, explain(err)
}

// SettleReleased calls erase for a released file unless it is still in use. No use can begin or end meanwhile.
func (s *Store) SettleReleased(ctx context.Context, hash string, erase func() error) error {
	s.erasing.Lock()
	defer wake(s.deleted)
	defer s.erasing.Unlock()
	return s.Write(ctx, func(tx *Tx) error {
		used, err := tx.q.FileInUse(tx.ctx, hash)
		if err == nil && !used {
			err = erase()
		}
		if err != nil {
			return err
		}
		return tx.q.ForgetReleasedFile(tx.ctx, hash)
	})
}
