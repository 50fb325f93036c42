package store

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"parley/internal/timeline"
	"parley/internal/tool"
)

// SaveFile keeps a file for as long as its conversation, and returns once it is durable.
func (s *Store) SaveFile(conversation string, file tool.File) (timeline.File, error) {
	kept := timeline.File{ID: timeline.NewID(), Name: file.Name, MIME: file.MIME, Size: len(file.Data)}
	return kept, s.PutFile(conversation, kept.ID, bytes.NewReader(file.Data))
}

// PutFile is SaveFile for a file that has its id, which must be one of NewID's.
func (s *Store) PutFile(conversation, id string, content io.Reader) error {
	dir := filepath.Join(s.files, conversation)
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		err = atomic.WriteFile(filepath.Join(dir, id), content)
	}
	return explain(err)
}

// OpenFile opens one of a conversation's files. No id leads out of its folder.
func (s *Store) OpenFile(conversation, id string) (*os.File, error) {
	return os.OpenInRoot(filepath.Join(s.files, conversation), id)
}
