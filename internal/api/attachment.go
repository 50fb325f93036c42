package api

import (
	"context"
	"io"
	"os"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Attachments are the files that the caller attaches.
type Attachments struct{ caller }

func (Attachments) forMembers() []string {
	return []string{"Offer", "List", "Await", "Remove", "Forecast", "Inspect"}
}

// Offer gives each file a chip, and refuses those that their size or count rules out. The bytes of the others must follow.
func (s Attachments) Offer(ctx context.Context, attach protocol.Attach) ([]protocol.Chip, error) {
	if id := attach.Conversation; !protocol.IsNewComposer(id) && id != protocol.NoComposer {
		if _, err := s.backend.Store.Conversation(ctx, s.owner, id); err != nil {
			return nil, err
		}
	}
	return s.backend.Shelf.Offer(ctx, s.owner, attach)
}

// List returns the files in a conversation's composer, refused ones included.
func (s Attachments) List(ctx context.Context, conversation protocol.ID) ([]protocol.Chip, error) {
	return s.backend.Shelf.Chips(ctx, s.owner, conversation.ID)
}

// Await returns once the files have been read, and fails if one is refused or removed.
func (s Attachments) Await(ctx context.Context, files protocol.IDs) error {
	_, err := s.backend.Shelf.Await(ctx, s.owner, files.IDs)
	return err
}

// Remove takes a file out of its composer.
func (s Attachments) Remove(ctx context.Context, id protocol.ID) error {
	return s.backend.Shelf.Remove(ctx, s.owner, id.ID)
}

// Forecast says what a model gets of each of one message's attachments.
func (s Attachments) Forecast(ctx context.Context, asked protocol.Forecast) ([]timeline.Delivery, error) {
	return s.backend.Conversations.Forecast(ctx, s.owner, asked)
}

// Inspect returns exactly what a model gets of one of them.
func (s Attachments) Inspect(ctx context.Context, asked protocol.Inspect) (protocol.Inspection, error) {
	return s.backend.Conversations.Inspect(ctx, s.owner, asked)
}

// ReceiveAttachment takes the bytes of a file that the owner has offered.
func (b *Backend) ReceiveAttachment(owner, id string, body io.Reader, interrupt func()) error {
	return b.Shelf.Receive(owner, id, body, interrupt)
}

// OpenAttachment opens a part of one of the owner's attachments.
func (b *Backend) OpenAttachment(ctx context.Context, owner, id, part string) (*os.File, error) {
	placed, err := b.Store.Attachment(ctx, owner, id)
	if err != nil {
		return nil, err
	}
	return b.Shelf.Open(placed.Attachment, part)
}
