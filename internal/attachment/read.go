package attachment

import (
	"context"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"golang.org/x/sync/semaphore"

	"parley/internal/attachment/picture"
	"parley/internal/attachment/worker"
	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// beginReading needs the mutex.
func (s *Shelf) beginReading(a *arrival) {
	a.claimed, a.State, a.Progress = true, protocol.ChipReading, 0
	if s.ctx.Err() != nil {
		s.settle(a, s.ctx.Err())
		return
	}
	read := a.Attachment
	s.all.Go(func() {
		var err error
		if read.Content, err = s.contentOf(a, read.Hash); err == nil {
			err = s.Store.Write(a.ctx, func(tx *store.Tx) error {
				return tx.MoveUnsent(a.owner, store.Placed{Attachment: read, Conversation: a.conversation})
			})
		}
		if err != nil && s.ctx.Err() == nil {
			if err := s.Store.DeleteUnsent(s.ctx, a.owner, read.ID); err != nil {
				slog.Error("forget a refused file", "error", err)
			}
		}
		s.change(a, func() { s.settle(a, err) })
	})
}

// contentOf reads a file, unless it has been read for another attachment.
func (s *Shelf) contentOf(a *arrival, hash string) (timeline.Content, error) {
	if known, err := s.Store.KnownContent(a.ctx, hash); err != nil || known.Format != "" && s.holds(hash, known) {
		return known, err
	}
	if s.isPicture(hash) {
		// A fault here comes up again in the reading.
		if found, _ := s.work(a.ctx, s.previewers, worker.Job{Task: worker.Preview}, hash, nil); found.Format != "" {
			s.change(a, func() { a.Preview = true })
		}
	}
	return s.work(a.ctx, s.readers, worker.Job{Task: worker.Read}, hash, func(done float64) { s.progress(a, done) })
}

func (s *Shelf) isPicture(hash string) bool {
	file, err := os.Open(filepath.Join(s.folderOf(hash), timeline.OriginalPart))
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4096))
	return picture.Sniff(head) != ""
}

// DrawPage returns a page of a PDF or TIFF as a picture, which is then one of its parts.
func (s *Shelf) DrawPage(ctx context.Context, pdf timeline.Attachment, page int) (timeline.Picture, error) {
	drawn, err := s.work(ctx, s.readers, worker.Job{Task: worker.Draw, Page: page}, pdf.Hash, nil)
	if err != nil {
		return timeline.Picture{}, err
	}
	return drawn.Pictures[0], nil
}

func (s *Shelf) work(ctx context.Context, workers *semaphore.Weighted, job worker.Job, hash string, progress func(float64)) (timeline.Content, error) {
	if err := workers.Acquire(ctx, 1); err != nil {
		return timeline.Content{}, err
	}
	defer workers.Release(1)
	job.Folder, job.Cache, job.Caps = s.folderOf(hash), s.Cache, s.Caps
	content, err := worker.Run(ctx, job, progress)
	if job.Task == worker.Read {
		syncFolders(job.Folder)
	}
	return content, err
}
