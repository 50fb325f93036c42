// Package settings keeps the runtime's settings in a JSON file.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// File is the settings and where they are kept.
type File struct {
	path string

	mu      sync.Mutex
	current protocol.Settings
}

// Open reads the settings. A missing or empty file means the defaults. One that
// cannot be read is an error, since running without its proxy could leak requests.
func Open(path string) (*File, error) {
	f := &File{path: path, current: protocol.Settings{
		ModelTitles: true, DailyBackup: true, ApprovalHours: 24,
		Tasks:         protocol.Tasks{Budget: timeline.Budget{Rounds: 100, Cost: 5}, AutoContinue: true, MostContinues: 3},
		Notifications: protocol.Notifications{Finished: true, Failed: true, Waiting: true},
		Tools:         tool.Settings{Mail: tool.Mail{Port: 587, Security: tool.StartTLS}},
	}}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err == nil && len(bytes.TrimSpace(data)) > 0 {
		err = json.Unmarshal(data, &f.current)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = clean(&f.current)
	}
	if err != nil {
		return nil, fault.New(fault.BadSettings, "%s cannot be read (%v). Correct it, or delete it to use the defaults.", path, err).
			With("path", path).Because(err)
	}
	return f, nil
}

// Get returns the settings.
func (f *File) Get() protocol.Settings {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.current
}

// Save replaces the settings.
func (f *File) Save(next protocol.Settings) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := clean(&next); err != nil {
		return err
	}
	data, err := json.MarshalIndent(next, "", "  ")
	if err != nil {
		return err
	}
	if err := atomic.WriteFile(f.path, bytes.NewReader(append(data, '\n'))); err != nil {
		return err
	}
	f.current = next
	return nil
}

const maxApprovalHours = 24 * 365

// clean checks the settings that have no package of their own, and leaves no list null.
func clean(s *protocol.Settings) error {
	if s.ApprovalHours <= 0 || s.ApprovalHours > maxApprovalHours {
		return fault.BadRequest("an approval must wait for more than 0 hours, and at most a year")
	}
	if s.Tasks.MostContinues < 1 || s.Tasks.MostContinues > 100 {
		return fault.BadRequest("a task may continue by itself from 1 to 100 times in a row")
	} else if err := s.Tasks.Budget.Check(); err != nil {
		return err
	}
	if err := CheckPrompts(s.Prompts); err != nil {
		return err
	}
	s.Prompts = append([]protocol.Prompt{}, s.Prompts...)
	s.SkillFolders = append([]string{}, s.SkillFolders...)
	s.Tools.AllowedHosts = append([]string{}, s.Tools.AllowedHosts...)
	return nil
}

// CheckPrompts says what is wrong with someone's saved prompts.
func CheckPrompts(prompts []protocol.Prompt) error {
	for _, prompt := range prompts {
		if strings.TrimSpace(prompt.Name) == "" || timeline.CheckMessage(prompt.Text, 0) != nil {
			return fault.BadRequest("a saved prompt needs a name, and a text of at most 1 MB")
		}
	}
	return nil
}
