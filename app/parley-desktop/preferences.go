package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"
	"sync"

	"github.com/natefinch/atomic"

	"parley/internal/fault"
)

// preferences are the view's own, as a JSON object. The window reads only what its first paint needs.
type preferences struct {
	path string

	mu      sync.Mutex
	content string
}

// loadPreferences sets an unreadable file aside, so that the next save does not destroy it.
func loadPreferences(path string) *preferences {
	content, err := os.ReadFile(path)
	text := strings.TrimPrefix(string(content), "\uFEFF")
	if decodeObject(text) != nil {
		return &preferences{path: path, content: text}
	}
	if err == nil && os.Rename(path, path+".unreadable") == nil {
		log.Printf("%s is not a JSON object, and is now %[1]s.unreadable. Mend it and rename it to get your preferences back.", path)
	}
	return &preferences{path: path}
}

func (p *preferences) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.content
}

func (p *preferences) save(text string) error {
	if decodeObject(text) == nil {
		return fault.New(fault.Invalid, "Preferences must be a JSON object.").With("detail", "not a JSON object")
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := atomic.WriteFile(p.path, strings.NewReader(text)); err != nil {
		return storageFault("Your preferences could not be saved", err)
	}
	p.content = text
	return nil
}

// dark reports whether the view is dark, asking the system unless a theme was chosen.
func (p *preferences) dark(systemIsDark func() bool) bool {
	switch decodeObject(p.text())["theme"] {
	case "dark":
		return true
	case "light":
		return false
	default:
		return systemIsDark()
	}
}

// decodeObject returns nil for anything but a JSON object.
func decodeObject(text string) (object map[string]any) {
	if json.Unmarshal([]byte(text), &object) != nil {
		return nil
	}
	return object
}
