// Package attachment keeps the files that users attach, and has them read.
//
// A file is stored once, in a folder named by its hash, with the parts that
// reading it gave. The folder goes when no attachment refers to it. Only a
// worker process ever decodes a file.
package attachment

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"parley/internal/attachment/worker"
	"parley/internal/protocol"
	"parley/internal/store"
)

// maxReaders bounds the memory of all workers together. There are at least two, so that one slow file holds up no other.
const maxReaders = 4

// Options are what a Shelf works with.
type Options struct {
	Store   *store.Store
	Publish func(owner string, event protocol.Event)
	// Folder holds the files, and Cache the compiled decoders.
	Folder, Cache string
	Caps          worker.Caps
}

// Shelf is safe for concurrent use.
type Shelf struct {
	Options
	ctx    context.Context
	cancel context.CancelFunc
	all    sync.WaitGroup
	// Previews have workers of their own, so that none waits for another file's conversion.
	previewers, readers *semaphore.Weighted
	// tidied is closed once what an earlier runtime left half done is gone.
	tidied chan struct{}

	mu sync.Mutex
	// arrivals are the attachments that are not ready, by id. A refused one stays until it is removed.
	arrivals map[string]*arrival
}

// New returns a Shelf, which must be closed before its store.
func New(options Options) *Shelf {
	s := &Shelf{
		Options: options, arrivals: map[string]*arrival{}, tidied: make(chan struct{}),
		previewers: semaphore.NewWeighted(2), readers: semaphore.NewWeighted(int64(min(max(runtime.NumCPU()/2, 2), maxReaders))),
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.all.Go(s.sweep)
	return s
}

// Close ends the workers. A file that was being read is read again when its composer is next shown.
func (s *Shelf) Close() {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.all.Wait()
}

// Chips returns the files in a conversation's composer, in the order of attaching.
func (s *Shelf) Chips(ctx context.Context, owner, conversation string) ([]protocol.Chip, error) {
	// Held while the rows are read, so that an arrival cannot become a row unseen.
	s.mu.Lock()
	defer s.mu.Unlock()
	stored, err := s.Store.UnsentAttachments(ctx, owner, conversation)
	if err != nil {
		return nil, err
	}
	chips := []protocol.Chip{}
	for _, a := range stored {
		switch {
		case s.arrivals[a.ID] != nil:
		case a.Content.Format == "":
			s.beginReading(s.expect(owner, conversation, a))
		default:
			chips = append(chips, protocol.Chip{Attachment: a, State: protocol.ChipReady, Preview: len(a.Content.Pictures) > 0})
		}
	}
	for _, a := range s.arrivals {
		if a.owner == owner && a.conversation == conversation {
			chips = append(chips, a.Chip)
		}
	}
	slices.SortFunc(chips, func(a, b protocol.Chip) int { return cmp.Compare(a.Attachment.ID, b.Attachment.ID) })
	return chips, nil
}

// Await returns attachments once they have been read, or the fault of the first that was refused.
func (s *Shelf) Await(ctx context.Context, owner string, ids []string) ([]store.Placed, error) {
	all := make([]store.Placed, len(ids))
	for i, id := range ids {
		if a := s.arrival(owner, id); a != nil {
			select {
			case <-a.settled:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
			if a.outcome != nil {
				return nil, a.outcome
			}
		}
		var err error
		if all[i], err = s.Store.Attachment(ctx, owner, id); err != nil {
			return nil, err
		} else if all[i].Content.Format == "" {
			return nil, store.ErrNoAttachment
		}
	}
	return all, nil
}

// Remove takes a file out of its composer, whatever its state.
func (s *Shelf) Remove(ctx context.Context, owner, id string) error {
	if a := s.arrival(owner, id); a != nil {
		a.cancel(store.ErrNoAttachment)
		<-a.settled
		s.change(a, func() { delete(s.arrivals, id) })
	}
	placed, err := s.Store.Attachment(ctx, owner, id)
	if err != nil {
		return nil // it was never stored, or is gone already
	}
	defer s.Changed(owner, placed.Conversation)
	return s.Store.DeleteUnsent(ctx, owner, id)
}

// Changed tells clients that a composer's files have changed.
func (s *Shelf) Changed(owner, conversation string) {
	if conversation != protocol.NoComposer {
		s.Publish(owner, protocol.Event{Type: protocol.AttachmentsChanged, Conversation: conversation})
	}
}
