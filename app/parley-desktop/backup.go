package main

import (
	wails "github.com/wailsapp/wails/v2/pkg/runtime"

	"parley/internal/backup/kept"
	"parley/internal/protocol"
)

// KeptBackups lists them without the runtime, which does not start on a damaged database.
func (w *Window) KeptBackups() []protocol.Backup { return kept.List(w.folders) }

// RestoreBackup restores a kept backup, or with no name asks for a file. It reports false when that is cancelled.
func (w *Window) RestoreBackup(name string) (bool, error) {
	if name != "" {
		return true, w.services.Restore(name, nil)
	}
	path, err := inDialog(w, func() (string, error) {
		return wails.OpenFileDialog(w.context(), wails.OpenDialogOptions{Title: w.words().chooseFiles})
	})
	if path == "" {
		return false, err
	}
	return true, w.services.RestorePath(path)
}
