package main

import (
	"path/filepath"

	wails "github.com/wailsapp/wails/v2/pkg/runtime"
)

// ChosenExport is a file that the runtime has, under an id to scan it by.
type ChosenExport struct {
	Upload string `json:"upload"`
	Name   string `json:"name"`
}

// ChooseExport asks for a file to import, and gives it to the runtime. It returns nil when cancelled.
func (w *Window) ChooseExport() (*ChosenExport, error) {
	path, err := inDialog(w, func() (string, error) {
		return wails.OpenFileDialog(w.context(), wails.OpenDialogOptions{Title: w.words().chooseFiles})
	})
	if path == "" {
		return nil, err
	}
	id, err := w.services.UploadExport(path)
	return &ChosenExport{id, filepath.Base(path)}, err
}
