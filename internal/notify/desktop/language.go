// Package desktop is what the tray and the notifications both need of the
// user's desktop: its language, its session bus, and text that is fit for it.
package desktop

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"parley/internal/paths"
)

// Language is one that Parley speaks, named as in the view's preferences.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh-TW"
)

var systemLanguages = sync.OnceValue(PreferredLanguages)

// PreferencesFile holds the view's preferences.
func PreferencesFile(folders paths.Paths) string {
	return filepath.Join(folders.Config, "preferences.json")
}

// LanguageOf returns the language that the view shows: the chosen one, or else the system's.
func LanguageOf(folders paths.Paths) Language {
	var chosen struct{ Language Language }
	content, _ := os.ReadFile(PreferencesFile(folders))
	// A file that cannot be read chooses nothing.
	_ = json.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), &chosen)
	if chosen.Language == English || chosen.Language == Chinese {
		return chosen.Language
	}
	if tags := systemLanguages(); len(tags) > 0 && strings.HasPrefix(strings.ToLower(tags[0])+"-", "zh-") {
		return Chinese
	}
	return English
}
