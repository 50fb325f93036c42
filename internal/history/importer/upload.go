package importer

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"parley/internal/fault"
)

const uploadName = "export"

// uploadFolder has a name of Parley's making, whatever the id.
func (m *Importer) uploadFolder(owner, id string) string {
	sum := sha256.Sum256([]byte(owner + "\x00" + id))
	return filepath.Join(m.Folder, hex.EncodeToString(sum[:12]))
}

// Receive keeps an export until later scans have replaced its own, or the runtime leaves.
func (m *Importer) Receive(owner, id string, body io.Reader) error {
	folder := m.uploadFolder(owner, id)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return fault.OfWrite(err)
	}
	file, err := os.OpenFile(filepath.Join(folder, uploadName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fault.OfWrite(err)
	}
	_, err = io.Copy(file, body)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.RemoveAll(folder)
	}
	return fault.OfWrite(err)
}

// dropUpload erases an export that neither a scan nor a running import needs. The caller holds the mutex.
func (m *Importer) dropUpload(owner, id string) {
	scanned, r := slices.ContainsFunc(m.scans[owner], func(s *scan) bool { return s.upload == id }), m.runs[owner]
	if id != "" && !scanned && (r == nil || !r.progress.Running || r.upload != id) {
		_ = os.RemoveAll(m.uploadFolder(owner, id))
	}
}

// Forget erases the exports that were scanned, since they may hold a conversation that has been deleted.
func (m *Importer) Forget(owner string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	scans := m.scans[owner]
	m.scans[owner] = slices.DeleteFunc(slices.Clone(scans), func(s *scan) bool { return s.upload != "" })
	for _, s := range scans {
		m.dropUpload(owner, s.upload)
	}
}
