package main

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/natefinch/atomic"
	wails "github.com/wailsapp/wails/v2/pkg/runtime"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/fault"
	"parley/internal/notify/desktop"
)

const (
	largestText = 2 << 20
	// A name of these lengths, at four bytes a character, is within every file system's 255 bytes.
	stemLength, extensionLength = 50, 12
)

// SaveFile asks where to save the file at an address under /files, and saves it there. It reports false when that is cancelled.
func (w *Window) SaveFile(address, name string) (saved bool, err error) {
	err = w.saveAs(name, func(path string) error {
		saved = true
		return w.services.Save(address, path)
	})
	return saved, err
}

// SaveText asks where to save text, and saves it there. Cancelling is no error.
func (w *Window) SaveText(name, text string) error {
	return w.saveAs(name, func(path string) error { return writeFile(path, strings.NewReader(text)) })
}

// OpenText asks for a text file of at most 2 MB and returns its text, or nothing when cancelled.
func (w *Window) OpenText() (string, error) {
	path, err := inDialog(w, func() (string, error) {
		return wails.OpenFileDialog(w.context(), wails.OpenDialogOptions{Title: w.words().chooseFiles})
	})
	if path == "" {
		return "", err
	}
	return readText(path)
}

func (w *Window) saveAs(name string, write func(path string) error) error {
	path, err := inDialog(w, func() (string, error) {
		return wails.SaveFileDialog(w.context(), wails.SaveDialogOptions{Title: w.words().saveAs, DefaultFilename: fileName(name), CanCreateDirectories: true})
	})
	if path == "" {
		return err
	}
	return write(path)
}

// inDialog takes a second request for a cancelled one, since Wails could give one dialog's answer to the other.
func inDialog[T any](w *Window, dialog func() (T, error)) (chosen T, _ error) {
	if !w.dialog.TryLock() {
		return chosen, nil
	}
	defer w.dialog.Unlock()
	return dialog()
}

// fileName turns anyone's suggestion into a name that has no folder, is not hidden, and shows its true extension.
func fileName(suggested string) string {
	name := suggested[strings.LastIndexAny(suggested, `/\`)+1:]
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name)
	extension := filepath.Ext(name)
	stem := desktop.Line(strings.TrimSuffix(name, extension), stemLength)
	return cmp.Or(strings.Trim(stem+desktop.Line(extension, extensionLength), ".~ "), "file")
}

func writeFile(path string, content io.Reader) error {
	return storageFault("The file could not be saved", atomic.WriteFile(path, content))
}

func readText(path string) (string, error) {
	refuse := func(reason string) (string, error) {
		detail := filepath.Base(path) + " " + reason
		return "", fault.New(fault.Invalid, "%s. Choose another file.", detail).With("detail", detail)
	}
	file, err := os.Open(path)
	if err != nil {
		return refuse("cannot be opened: " + err.Error())
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, largestText+1))
	if err != nil {
		return refuse("cannot be read: " + err.Error())
	} else if len(content) > largestText {
		return refuse("is larger than 2 MB")
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), content)
	if err != nil || !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		return refuse("is not text in UTF-8 or UTF-16")
	} else if len(content) == 0 {
		return refuse("is empty")
	}
	return string(content), nil
}

// storageFault returns nil for no error.
func storageFault(what string, err error) error {
	if err == nil {
		return nil
	}
	return fault.New(fault.StorageFailed, "%s: %v. Check the disk, then try again.", what, err).With("detail", err.Error()).Because(err)
}
