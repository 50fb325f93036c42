package runtime

import (
	"context"
	"log/slog"
	"path/filepath"
	"time"

	"parley/internal/agent/directory"
	"parley/internal/api"
	"parley/internal/client"
	"parley/internal/conversation"
	"parley/internal/engine/chat"
	"parley/internal/event"
	"parley/internal/notify"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider/keys"
	"parley/internal/provider/proxy"
	"parley/internal/provider/registry"
	"parley/internal/settings"
	"parley/internal/store"
	"parley/internal/tool"
	"parley/internal/tool/builtin"
	"parley/internal/tool/mcp"
	"parley/internal/tool/skill"
	"parley/internal/tool/toolbox"
)

// assemble opens the settings and the database, and joins the parts. None of the others does any I/O yet.
func assemble(ctx context.Context, folders paths.Paths) (*api.Backend, *notify.Notifier, error) {
	file, err := settings.Open(folders.Settings())
	if err != nil {
		return nil, nil, err
	}
	data, err := store.Open(ctx, folders.Database())
	if err != nil {
		return nil, nil, err
	}
	events, secrets := new(event.Hub), keys.New(folders)
	configuredProxy := func() string { return file.Get().Proxy }
	providers := registry.New(registry.Options{Store: data, Paths: folders, Keys: secrets, Publish: events.Publish, Proxy: configuredProxy})
	agents := &directory.Directory{Store: data, Events: events, Models: providers.Models}
	tools := toolbox.Box{
		BuiltIn: builtin.Kit{
			Settings: func() tool.Settings { return file.Get().Tools },
			Keys:     secrets, HTTP: providers.HTTP(), Proxy: proxy.New(configuredProxy).For,
		},
		Servers: mcp.New(mcp.Options{Store: data, Keys: secrets, HTTP: providers.HTTP(), Publish: events.Publish}),
		Skills:  skill.Library{Own: filepath.Join(folders.Config, "skills"), More: func() []string { return file.Get().SkillFolders }},
	}
	notifier := notify.New(notify.Options{
		Paths: folders, InFront: events.InFront, Open: openConversation,
		Settings: func() protocol.Notifications { return file.Get().Notifications },
	})
	conversations := conversation.New(conversation.Options{
		Store: data, Events: events, Models: providers, Agents: agents, Rested: notifier.Rested,
		Engine: chat.Engine{
			Endpoints: providers, Toolbox: tools,
			CardLife: func() time.Duration { return time.Duration(file.Get().ApprovalHours * float64(time.Hour)) },
		},
		ModelTitles: func() bool { return file.Get().ModelTitles },
	})
	return &api.Backend{
		Paths: folders, Store: data, Settings: file, Events: events,
		Providers: providers, Conversations: conversations, Agents: agents, Tools: tools,
	}, notifier, nil
}

func openConversation(_, id string) {
	if err := client.OpenWindow("--conversation", id); err != nil {
		slog.Warn("open the window", "error", err)
	}
}
