package runtime

import (
	"context"
	"log/slog"
	"path/filepath"
	"time"

	"parley/internal/agent/directory"
	"parley/internal/api"
	"parley/internal/attachment"
	"parley/internal/attachment/worker"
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

// assemble opens the settings and the database, and joins the parts. It waits for no other I/O.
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
	secrets.CleanEnvironment()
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
	shelf := attachment.New(attachment.Options{
		Store: data, Publish: events.Publish, Folder: folders.Attachments(), Cache: folders.Decoders(), Caps: worker.DefaultCaps,
	})
	conversations := conversation.New(conversation.Options{
		Store: data, Events: events, Models: providers, Agents: agents, Shelf: shelf, Rested: notifier.Rested,
		Engine: chat.Engine{
			Endpoints: providers, Toolbox: tools, Files: shelf,
			CardLife: func() time.Duration { return time.Duration(file.Get().ApprovalHours * float64(time.Hour)) },
		},
		ModelTitles: func() bool { return file.Get().ModelTitles },
	})
	return &api.Backend{
		Paths: folders, Store: data, Settings: file, Events: events,
		Providers: providers, Conversations: conversations, Shelf: shelf, Agents: agents, Tools: tools,
	}, notifier, nil
}

func openConversation(_, id string) {
	if err := client.OpenWindow("--conversation", id); err != nil {
		slog.Warn("open the window", "error", err)
	}
}
