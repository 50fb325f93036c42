package attachment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Receive takes the bytes of a file that was offered, and returns once they are durable. Reading them follows.
// It calls interrupt, from another goroutine, when the file is removed meanwhile.
func (s *Shelf) Receive(owner, id string, body io.Reader, interrupt func()) error {
	a := s.arrival(owner, id)
	if a == nil || !s.claim(a) {
		return store.ErrNoAttachment
	}
	defer s.all.Done()
	received, err := s.keep(a, body, interrupt)
	s.change(a, func() {
		if err != nil {
			s.settle(a, err)
		} else {
			a.Attachment = received
			s.beginReading(a)
		}
	})
	return err
}

func (s *Shelf) claim(a *arrival) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a.claimed || s.ctx.Err() != nil {
		return false
	}
	a.claimed, a.told = true, time.Now()
	s.all.Add(1)
	return true
}

func (s *Shelf) keep(a *arrival, body io.Reader, interrupt func()) (timeline.Attachment, error) {
	received := a.Attachment
	<-s.tidied
	if err := os.MkdirAll(s.incoming(), 0o700); err != nil {
		return received, fault.OfWrite(err)
	}
	file, err := os.CreateTemp(s.incoming(), "")
	if err != nil {
		return received, fault.OfWrite(err)
	}
	defer os.Remove(file.Name())
	defer file.Close()

	hash, source := sha256.New(), &meter{body: body, tell: func(n int) { s.progress(a, float64(n)/float64(received.Size)) }}
	stop := context.AfterFunc(a.ctx, interrupt)
	size, err := io.Copy(io.MultiWriter(file, hash), io.LimitReader(source, int64(received.Size)+1))
	stop()
	// A sender that cannot open a file sends no bytes at all.
	if source.failed || err == nil && size > 0 && size < int64(received.Size) {
		return received, fault.CutOff()
	} else if err == nil && size != int64(received.Size) {
		return received, fault.Unreadable()
	}
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return received, fault.OfWrite(err)
	}
	received.Hash = hex.EncodeToString(hash.Sum(nil))

	// The row comes first, so that the sweep leaves the folder alone, and no crash leaves one unlisted.
	err = s.Store.Write(a.ctx, func(tx *store.Tx) error {
		return tx.SaveAttachment(a.owner, store.Placed{Attachment: received, Conversation: a.conversation})
	})
	if err != nil {
		return received, err
	}
	if err = s.shelve(file.Name(), received.Hash); err != nil {
		return received, errors.Join(fault.OfWrite(err), s.Store.DeleteUnsent(s.ctx, a.owner, received.ID))
	}
	return received, nil
}

func (s *Shelf) shelve(file, hash string) error {
	original := filepath.Join(s.folderOf(hash), timeline.OriginalPart)
	if _, err := os.Stat(original); err == nil {
		return nil
	}
	if err := os.MkdirAll(s.folderOf(hash), 0o700); err != nil {
		return err
	}
	if err := os.Rename(file, original); err != nil {
		return err
	}
	syncFolders(s.folderOf(hash), s.Folder)
	return nil
}

// meter counts what is read, and tells the sender's failure from the disk's.
type meter struct {
	body   io.Reader
	tell   func(read int)
	read   int
	failed bool
}

func (m *meter) Read(into []byte) (int, error) {
	n, err := m.body.Read(into)
	m.read, m.failed = m.read+n, err != nil && err != io.EOF
	m.tell(m.read)
	return n, err
}
