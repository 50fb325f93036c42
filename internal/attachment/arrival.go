package attachment

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

const (
	// senderPatience is how long a file's bytes may take to begin.
	senderPatience = 2 * time.Minute
	// progressInterval keeps progress from flooding clients.
	progressInterval = 100 * time.Millisecond
	longestName      = 200
	// mostOffered bounds the chips and refusals that one drop can make.
	mostOffered = 3 * timeline.MaxAttachments
)

// arrival is an attachment on its way to being ready.
type arrival struct {
	owner, conversation string
	ctx                 context.Context
	cancel              context.CancelCauseFunc
	// settled is closed once it is ready, or outcome says why it never will be.
	settled chan struct{}
	outcome error

	// The shelf's mutex guards the rest.
	protocol.Chip
	// claimed is set by whoever will settle it.
	claimed bool
	told    time.Time
}

// Offer gives each file a chip at once, and refuses those that its size or the count rules out.
func (s *Shelf) Offer(ctx context.Context, owner string, attach protocol.Attach) ([]protocol.Chip, error) {
	present, err := s.Chips(ctx, owner, attach.Conversation)
	if err != nil {
		return nil, err
	}
	room := timeline.MaxAttachments
	for _, chip := range present {
		if chip.State != protocol.ChipRefused && attach.Conversation != protocol.NoComposer {
			room--
		}
	}
	if len(attach.Files) > mostOffered {
		return nil, fault.TooMany()
	}
	defer s.Changed(owner, attach.Conversation)
	s.mu.Lock()
	defer s.mu.Unlock()
	chips := make([]protocol.Chip, len(attach.Files))
	for i, file := range attach.Files {
		a := s.expect(owner, attach.Conversation, timeline.Attachment{ID: timeline.NewID(), Name: cleanName(file.Name), Size: max(file.Size, 0)})
		if err := admit(file, room); err != nil {
			a.claimed = true
			s.settle(a, err)
		} else {
			room--
			s.awaitSender(a)
		}
		chips[i] = a.Chip
	}
	return chips, nil
}

func admit(file protocol.OfferedFile, room int) error {
	switch {
	case file.Size < 0:
		return fault.Unreadable()
	case file.Size == 0:
		return fault.Empty()
	case file.Size > timeline.MaxFile:
		return fault.TooLarge("100 MB")
	case room <= 0:
		return fault.OneTooMany()
	}
	return nil
}

// cleanName keeps a name on one line, and its true extension in sight.
func cleanName(name string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, name))
	if len(runes) > longestName {
		runes = append(append(runes[:longestName/2], '…'), runes[len(runes)-longestName/2:]...)
	}
	if name = strings.TrimSpace(string(runes)); name == "" {
		return "file"
	}
	return name
}

// expect needs the mutex.
func (s *Shelf) expect(owner, conversation string, attachment timeline.Attachment) *arrival {
	a := &arrival{owner: owner, conversation: conversation, settled: make(chan struct{})}
	a.Attachment, a.State = attachment, protocol.ChipReceiving
	a.ctx, a.cancel = context.WithCancelCause(s.ctx)
	s.arrivals[attachment.ID] = a
	return a
}

// awaitSender settles an arrival that is removed, or given up on, before its bytes begin.
func (s *Shelf) awaitSender(a *arrival) {
	giveUp := func() {
		s.change(a, func() {
			if !a.claimed {
				a.claimed = true
				s.settle(a, fault.CutOff())
			}
		})
	}
	patience := time.AfterFunc(senderPatience, giveUp)
	context.AfterFunc(a.ctx, func() {
		if patience.Stop() {
			giveUp()
		}
	})
}

// settle needs the mutex, and is for whoever claimed the arrival.
func (s *Shelf) settle(a *arrival, err error) {
	switch removed := errors.Is(context.Cause(a.ctx), store.ErrNoAttachment); {
	case removed:
		a.outcome = store.ErrNoAttachment
		delete(s.arrivals, a.Attachment.ID)
	case err == nil:
		delete(s.arrivals, a.Attachment.ID)
	default:
		a.State, a.Error = protocol.ChipRefused, fault.Named(a.Attachment.Name, err)
		a.outcome = a.Error
	}
	a.cancel(nil)
	close(a.settled)
}

func (s *Shelf) arrival(owner, id string) *arrival {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a := s.arrivals[id]; a != nil && a.owner == owner {
		return a
	}
	return nil
}

// change does a step under the mutex, and tells clients.
func (s *Shelf) change(a *arrival, step func()) {
	s.mu.Lock()
	step()
	s.mu.Unlock()
	s.Changed(a.owner, a.conversation)
}

func (s *Shelf) progress(a *arrival, done float64) {
	s.mu.Lock()
	a.Progress = done
	due := time.Since(a.told) > progressInterval
	if due {
		a.told = time.Now()
	}
	s.mu.Unlock()
	if due {
		s.Changed(a.owner, a.conversation)
	}
}
