package api

import (
	"cmp"
	"context"
	"os"
	"slices"

	"parley/internal/protocol"
	"parley/internal/provider/registry"
	"parley/internal/tool/builtin"
	"parley/internal/tool/skill"
)

// Settings are the runtime's own. How the view looks is each client's business.
type Settings struct{ caller }

func (Settings) forMembers() []string { return []string{"Get"} }

// Get returns the settings.
func (s Settings) Get(context.Context) (protocol.Settings, error) {
	return s.backend.Settings.Get(), nil
}

// Save replaces the settings.
func (s Settings) Save(_ context.Context, next protocol.Settings) error {
	if err := cmp.Or(s.person(), registry.CheckProxy(next.Proxy), builtin.CheckSettings(next.Tools)); err != nil {
		return err
	}
	daily := s.backend.Settings.Get().DailyBackup
	home, err := os.UserHomeDir()
	for i, folder := range next.SkillFolders {
		// One that has gone since it was added must not block other changes.
		if err == nil && !slices.Contains(s.backend.Settings.Get().SkillFolders, folder) {
			next.SkillFolders[i], err = skill.CleanFolder(folder, home)
		}
	}
	if err == nil {
		err = s.backend.Settings.Save(next)
	}
	if err == nil && next.DailyBackup && !daily {
		s.backend.Backups.Look()
	}
	if err == nil {
		s.backend.Events.PublishToAll(protocol.Event{Type: protocol.SettingsChanged})
	}
	return err
}
