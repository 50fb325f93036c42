package checkpoint

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"parley/internal/fault"
)

// holders has an empty file for each conversation that needs the folder's checkpoints.
func (s *store) holders() string { return filepath.Join(s.dir, "holders") }

// Hold keeps a folder's checkpoints until the conversation releases them.
func (k *Keeper) Hold(ctx context.Context, folder, conversation string) error {
	s := k.store(folder)
	mark := filepath.Join(s.holders(), conversation)
	if _, err := os.Stat(mark); err == nil {
		return nil
	} else if err := s.lock(ctx); err != nil {
		return err
	}
	defer s.unlock()
	if err := os.MkdirAll(s.holders(), 0o700); err != nil {
		return fault.OfWrite(err)
	}
	return fault.OfWrite(os.WriteFile(mark, nil, 0o600))
}

// Release deletes a folder's checkpoints if no other conversation holds them. One that no longer exists, as after a crash, does not count.
func (k *Keeper) Release(folder, conversation string, exists func(conversation string) bool) error {
	s := k.store(folder)
	s.busy <- struct{}{}
	defer s.unlock()
	if err := os.Remove(filepath.Join(s.holders(), conversation)); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fault.OfWrite(err)
	}
	others, err := os.ReadDir(s.holders())
	if err != nil {
		return err
	}
	for _, other := range others {
		if exists(other.Name()) {
			return nil
		}
	}
	return s.forget()
}
