package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"parley/internal/client"
	"parley/internal/paths"
	"parley/internal/protocol"
)

// Quick is what the Quick ask page may ask for, besides the Window's methods. Wails binds every exported method.
type Quick struct {
	window    *Window
	draftPath string
}

func runQuick(folders paths.Paths) error {
	runtimeSocket, err := folders.Socket()
	if err != nil {
		return err
	}
	// A later launch connects here, to bring this window to the front.
	bell := strings.TrimSuffix(runtimeSocket, ".sock") + ".ask"
	lock, err := claimOrRaise(folders, "quick", func() error {
		// A window that does not listen yet is still opening, and comes to the front by itself.
		if conn, err := net.Dial("unix", bell); err == nil {
			return conn.Close()
		}
		return nil
	})
	if err != nil || lock == nil {
		return err
	}
	defer lock.Close()

	_ = os.Remove(bell) // a window that was killed leaves it behind
	listener, err := net.Listen("unix", bell)
	if err != nil {
		return fmt.Errorf("listen for a second Quick ask: %w", err)
	}
	defer listener.Close()

	window := newWindow(folders, quickForm)
	defer window.services.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close()
			window.raise()
		}
	}()
	go window.followRuntime(func(protocol.Event) {})
	return window.show(&Quick{window: window, draftPath: filepath.Join(folders.State, "quick-ask.txt")})
}

// Draft returns the text that was left unsent.
func (q *Quick) Draft() (string, error) {
	text, err := os.ReadFile(q.draftPath)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(text), storageFault("Your unsent text could not be read", err)
}

// SaveDraft keeps text for the next Quick ask.
func (q *Quick) SaveDraft(text string) error {
	return storageFault("Your text could not be saved", atomic.WriteFile(q.draftPath, strings.NewReader(text)))
}

// Finish opens the main window, on the conversation if one is given, and closes this one.
func (q *Quick) Finish(conversation string) error {
	err := client.OpenWindow("--conversation=" + conversation)
	if err == nil {
		q.Close()
	}
	return err
}

// Close closes the window at once.
func (q *Quick) Close() { q.window.exit() }
