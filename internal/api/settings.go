package api

import (
	"cmp"
	"context"
	"os"
	"reflect"
	"slices"

	"parley/internal/access"
	"parley/internal/protocol"
	"parley/internal/provider/registry"
	"parley/internal/settings"
	"parley/internal/store"
	"parley/internal/tool"
	"parley/internal/tool/builtin"
	"parley/internal/tool/skill"
)

// Settings are the runtime's own. How the view looks is each client's business.
type Settings struct{ caller }

func (Settings) forMembers() []string { return []string{"Get", "Save"} }

// Get returns the settings. Notifications and prompts are each person's own, and a member gets little else.
func (s Settings) Get(ctx context.Context) (protocol.Settings, error) {
	all := s.backend.Settings.Get()
	if s.owner == access.House {
		return all, nil
	} else if s.admin() != nil {
		all = protocol.Settings{Tasks: all.Tasks, ApprovalHours: all.ApprovalHours, SkillFolders: []string{}, Tools: tool.Settings{AllowedHosts: []string{}}}
	}
	own, err := s.backend.Store.OwnSettings(ctx, s.owner)
	all.Notifications, all.Prompts = own.Notifications, own.Prompts
	return all, err
}

// Save replaces the settings. A member can change only their own.
func (s Settings) Save(ctx context.Context, next protocol.Settings) error {
	now, err := s.Get(ctx)
	if err = cmp.Or(s.person(), err); err != nil {
		return err
	} else if s.owner == access.House {
		return s.saveForAll(next)
	}
	own := store.OwnSettings{Notifications: next.Notifications, Prompts: append([]protocol.Prompt{}, next.Prompts...)}
	if err := settings.CheckPrompts(own.Prompts); err != nil {
		return err
	}
	house := s.backend.Settings.Get()
	now.Notifications, now.Prompts, next.Notifications, next.Prompts = house.Notifications, house.Prompts, house.Notifications, house.Prompts
	if !reflect.DeepEqual(now, next) {
		if err = s.admin(); err == nil {
			err = s.saveForAll(next)
		}
	}
	if err == nil {
		err = s.backend.Store.Write(ctx, func(tx *store.Tx) error { return tx.SaveOwnSettings(s.owner, own) })
	}
	if err == nil {
		s.backend.Events.Publish(s.owner, protocol.Event{Type: protocol.SettingsChanged})
	}
	return err
}

func (s Settings) saveForAll(next protocol.Settings) error {
	if err := cmp.Or(registry.CheckProxy(next.Proxy), builtin.CheckSettings(next.Tools)); err != nil {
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
