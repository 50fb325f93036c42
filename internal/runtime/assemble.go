package runtime

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"path/filepath"
	"time"

	"parley/internal/access"
	"parley/internal/access/credit"
	"parley/internal/access/people"
	"parley/internal/access/signin"
	"parley/internal/agent/directory"
	"parley/internal/api"
	"parley/internal/attachment"
	"parley/internal/attachment/worker"
	"parley/internal/backup"
	"parley/internal/client"
	"parley/internal/conversation"
	"parley/internal/engine/acp"
	"parley/internal/engine/chat"
	"parley/internal/engine/workflow"
	"parley/internal/event"
	"parley/internal/history/importer"
	"parley/internal/notify"
	"parley/internal/paths"
	"parley/internal/place"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/keys"
	"parley/internal/provider/proxy"
	"parley/internal/provider/registry"
	"parley/internal/search"
	"parley/internal/settings"
	"parley/internal/share"
	"parley/internal/store"
	"parley/internal/tool"
	"parley/internal/tool/browser"
	"parley/internal/tool/builtin"
	"parley/internal/tool/computer"
	"parley/internal/tool/mcp"
	"parley/internal/tool/skill"
	"parley/internal/tool/toolbox"
	"parley/internal/workspace/checkpoint"
	"parley/internal/workspace/finder"
)

// parts are what a runtime must close.
type parts struct {
	backend  *api.Backend
	notifier *notify.Notifier
	coding   *acp.Engine
}

// assemble opens the settings and the database, and joins the parts. It waits for no other I/O.
func assemble(ctx context.Context, folders paths.Paths) (parts, error) {
	file, err := settings.Open(folders.Settings())
	if err != nil {
		return parts{}, err
	}
	if err := backup.Finish(folders); err != nil {
		return parts{}, err
	}
	data, err := store.Open(ctx, folders.Database())
	if err != nil {
		return parts{}, err
	}
	accounts, err := people.Open(ctx, data)
	if err != nil {
		return parts{}, errors.Join(err, data.Close())
	}
	events, secrets := new(event.Hub), keys.New(folders)
	secrets.CleanEnvironment()
	accounts.OnChange(func(_, _ access.Account) {
		events.PublishToAll(protocol.Event{Type: protocol.AccountsChanged})
		events.PublishToAll(protocol.Event{Type: protocol.AgentsChanged})
	})
	ofHouse := func(_ string, e protocol.Event) {
		for _, account := range accounts.All() {
			if e.LocalSetup == nil || account.IsAdmin() {
				events.Publish(account.ID, e)
			}
		}
	}
	configuredProxy := func() string { return file.Get().Proxy }
	providers := registry.New(registry.Options{Store: data, Paths: folders, Keys: secrets, Publish: ofHouse, Proxy: configuredProxy})
	models := func(ctx context.Context) ([]provider.Model, error) { return providers.Models(ctx, access.House) }
	meter := credit.New(credit.Options{Store: data, People: accounts, Events: events, Models: models})
	agents := &directory.Directory{Store: data, People: accounts, Events: events, Models: models, Keys: secrets, Installs: folders.Agents()}
	places := &place.Places{Agents: agents, Dir: folders.Data, Checkpoints: checkpoint.New(folders.Checkpoints()), Finder: finder.New()}
	places.FinishDiscards(ctx)
	host := new(conversation.Host)
	tools := toolbox.Box{
		Browser: browser.New(browser.Options{
			Folder: filepath.Join(folders.Data, "browser"), Settings: func() tool.Settings { return file.Get().Tools }, Proxy: proxy.New(configuredProxy).For,
		}),
		Computer: computer.New(computer.Options{Paths: folders, Events: events, Stop: host.Halt}),
		BuiltIn: builtin.Kit{
			Settings: func() tool.Settings { return file.Get().Tools },
			Keys:     secrets, HTTP: providers.HTTP(), Proxy: proxy.New(configuredProxy).For,
		},
		Servers: mcp.New(mcp.Options{Store: data, Keys: secrets, HTTP: providers.HTTP(), Publish: ofHouse}),
		Finder:  places.Finder,
		Skills:  skill.Library{Own: filepath.Join(folders.Config, "skills"), More: func() []string { return file.Get().SkillFolders }},
	}
	notifier := notify.New(notify.Options{
		Paths: folders, InFront: events.InFront, Open: openConversation,
		Publish: events.Publish, Switches: func(owner string) protocol.Notifications {
			if owner == access.House {
				return file.Get().Notifications
			}
			own, _ := data.OwnSettings(context.WithoutCancel(ctx), owner) // which is the defaults after an error
			return own.Notifications
		},
	})
	shelf := attachment.New(attachment.Options{
		Store: data, Publish: events.Publish, Folder: folders.Attachments(), Cache: folders.Decoders(), Caps: worker.DefaultCaps,
	})
	backend := &api.Backend{
		Paths: folders, Store: data, Settings: file, Events: events, Providers: providers, Shelf: shelf, Places: places, Agents: agents, Tools: tools,
		People: accounts, Meter: meter, Door: signin.New(signin.Options{Store: data, People: accounts, Events: events}), LoanKey: rand.Text(),
	}
	coding := codingEngine(backend, host)
	chatting := chat.Engine{Endpoints: providers, Toolbox: tools, Files: shelf}
	host.Manager = conversation.New(conversation.Options{
		Store: data, Events: events, Models: providers, Agents: agents, Shelf: shelf, Places: places, Rested: notifier.Rested,
		People: accounts, Meter: meter, Left: tools.Computer.Release,
		Engine: chatting, Coding: coding, Workflows: workflow.Engine{Asker: chatting, Models: providers, Toolbox: tools, Servers: data},
		Tasks:       func() protocol.Tasks { return file.Get().Tasks },
		CardLife:    func() time.Duration { return time.Duration(file.Get().ApprovalHours * float64(time.Hour)) },
		ModelTitles: func() bool { return file.Get().ModelTitles },
	})
	backend.Conversations = host.Manager
	backend.Shares = share.New(share.Options{Store: data, Conversations: host.Manager, Shelf: shelf, People: accounts, Events: events, Keys: secrets})
	backend.Index = search.Open(folders.Index(), data)
	backend.Importer = importer.New(importer.Options{Conversations: host.Manager, Shelf: shelf, Folder: folders.Uploads(), Indexed: backend.Index.Await})
	backend.Backups = backup.New(backup.Options{
		Paths: folders, Store: data, Daily: func() bool { return file.Get().DailyBackup },
		Changed: func() { events.PublishToAll(protocol.Event{Type: protocol.BackupsChanged}) },
	})
	return parts{backend, notifier, coding}, nil
}

func openConversation(_, id string) {
	if err := client.OpenWindow("--conversation", id); err != nil {
		slog.Warn("open the window", "error", err)
	}
}
