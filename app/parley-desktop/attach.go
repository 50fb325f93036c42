package main

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	wails "github.com/wailsapp/wails/v2/pkg/runtime"

	"parley/internal/client"
	"parley/internal/protocol"
)

// The page says only where files go. Their paths come from the system, so it can name none.

// AttachChosen asks for files, and puts them in a conversation's composer. Cancelling is no error.
func (w *Window) AttachChosen(conversation string) error {
	paths, err := inDialog(w, func() ([]string, error) {
		return wails.OpenMultipleFilesDialog(w.context(), wails.OpenDialogOptions{Title: w.words().chooseFiles})
	})
	if err != nil {
		return err
	}
	return w.attach(conversation, client.FromPaths(paths))
}

// AttachDropped is for a drop whose files the webview keeps from the page. One folder opens a new conversation in it.
func (w *Window) AttachDropped(conversation string) error {
	w.mu.Lock()
	paths := w.dragged
	w.dragged = nil
	w.mu.Unlock()
	if len(paths) == 1 && isFolder(paths[0]) {
		return workIn(w.services, paths[0], w.aim)
	}
	return w.attach(conversation, client.FromPaths(paths))
}

// ChooseFolder asks for a folder and returns its path, or nothing when cancelled.
func (w *Window) ChooseFolder() (string, error) {
	return inDialog(w, func() (string, error) {
		return wails.OpenDirectoryDialog(w.context(), wails.OpenDialogOptions{Title: w.words().chooseFolder, CanCreateDirectories: true})
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// workIn shows a new conversation in a folder. aim is for a page that is not listening yet.
func workIn(services *client.Client, folder string, aim func(protocol.Destination)) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	project, err := services.Workspaces.ProjectAt(protocol.ID{ID: folder})
	if err != nil {
		return err
	}
	destination := protocol.Destination{Screen: protocol.NewScreen, Project: project.ID}
	aim(destination)
	return services.System.RaiseWindow(destination)
}

// AttachPasted is the same for a paste, and reports whether the clipboard held files or a picture.
func (w *Window) AttachPasted(conversation string) (bool, error) {
	paths, picture := w.native.clipboard()
	uploads := client.FromPaths(paths)
	if len(paths) == 0 && len(picture) > 0 {
		name := time.Now().Format("2006-01-02 15.04.05")
		if format, known := strings.CutPrefix(http.DetectContentType(picture), "image/"); known {
			name += "." + format
		}
		uploads = []client.Upload{{
			OfferedFile: protocol.OfferedFile{Name: name, Size: len(picture)},
			Open:        func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(picture)), nil },
		}}
	}
	return len(uploads) > 0, w.attach(conversation, uploads)
}

func (w *Window) attach(conversation string, uploads []client.Upload) error {
	_, err := w.services.Attach(conversation, uploads)
	return err
}

// openWith puts files in the composer of a new conversation, which works in the first folder among them.
func openWith(services *client.Client, paths []string, aim func(protocol.Destination)) {
	if at := slices.IndexFunc(paths, isFolder); at >= 0 {
		logFailure("open the folder", workIn(services, paths[at], aim))
		paths = slices.Delete(paths, at, at+1)
	}
	_, err := services.Attach("", client.FromPaths(paths))
	logFailure("attach the files", err)
}

// openFile is how macOS says "Open with".
func (w *Window) openFile(path string) {
	destination := protocol.Destination{Screen: protocol.NewScreen}
	w.aim(destination)
	logFailure("show a new conversation", w.services.System.RaiseWindow(destination))
	openWith(w.services, []string{path}, w.aim)
}
