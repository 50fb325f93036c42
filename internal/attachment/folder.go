package attachment

import (
	"log/slog"
	"os"
	"path/filepath"

	"parley/internal/timeline"
)

func (s *Shelf) folderOf(hash string) string { return filepath.Join(s.Folder, hash) }

// incoming holds files that are being received or erased. Nothing in it outlives a runtime.
func (s *Shelf) incoming() string { return filepath.Join(s.Folder, "incoming") }

// Open opens one part of an attachment. No name leads out of its folder.
func (s *Shelf) Open(a timeline.Attachment, part string) (*os.File, error) {
	return os.OpenInRoot(s.folderOf(a.Hash), part)
}

// holds reports whether the parts of a reading are still on the disk.
func (s *Shelf) holds(hash string, content timeline.Content) bool {
	part := timeline.TextPart
	if len(content.Pictures) > 0 {
		part = content.Pictures[0].Part
	}
	_, err := os.Stat(filepath.Join(s.folderOf(hash), part))
	return err == nil
}

// syncFolders makes new names durable, where the system can.
func syncFolders(paths ...string) {
	for _, path := range paths {
		if folder, err := os.Open(path); err == nil {
			_, _ = folder.Sync(), folder.Close()
		}
	}
}

// sweep erases each file that has lost its last use.
func (s *Shelf) sweep() {
	_ = os.RemoveAll(s.incoming()) // the next start tries again
	close(s.tidied)
	for {
		if err := s.eraseReleased(); err != nil && s.ctx.Err() == nil {
			slog.Error("erase unused attachments", "error", err)
		}
		select {
		case <-s.Store.Released():
		case <-s.ctx.Done():
			return
		}
	}
}

func (s *Shelf) eraseReleased() error {
	for {
		hashes, err := s.Store.ReleasedFiles(s.ctx)
		if len(hashes) == 0 {
			return err
		}
		for _, hash := range hashes {
			// Other writes wait for the move, and not for the erasing.
			aside := filepath.Join(s.incoming(), hash)
			if err := s.Store.SettleReleased(s.ctx, hash, func() error { return s.moveAside(hash, aside) }); err != nil {
				return err
			}
			if err := os.RemoveAll(aside); err != nil {
				return err
			}
		}
	}
}

func (s *Shelf) moveAside(hash, aside string) error {
	err := os.MkdirAll(s.incoming(), 0o700)
	if err == nil {
		err = os.Rename(s.folderOf(hash), aside)
	}
	if os.IsNotExist(err) {
		return nil
	}
	return err
}
