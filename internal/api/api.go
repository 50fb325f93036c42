// Package api is everything that a client can ask of the runtime.
//
// A service is a small struct of typed methods, built for one actor. A method
// takes a context and at most one struct, and returns at most one result and an
// error. The Go client and the TypeScript types are generated from Services.
package api

import (
	"context"
	"os"
	"sync/atomic"

	"parley/internal/agent/directory"
	"parley/internal/attachment"
	"parley/internal/backup"
	"parley/internal/conversation"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/history/importer"
	"parley/internal/paths"
	"parley/internal/place"
	"parley/internal/provider/registry"
	"parley/internal/search"
	"parley/internal/settings"
	"parley/internal/store"
	"parley/internal/tool/toolbox"
)

// Backend is what stands behind the services.
type Backend struct {
	Paths         paths.Paths
	Store         *store.Store
	Settings      *settings.File
	Events        *event.Hub
	Providers     *registry.Registry
	Conversations *conversation.Manager
	Shelf         *attachment.Shelf
	Places        *place.Places
	Agents        *directory.Directory
	Tools         toolbox.Box
	Index         *search.Index
	Importer      *importer.Importer
	Backups       *backup.Keeper
	// LoanKey is secret, and new for each runtime.
	LoanKey string
	// Quit ends the runtime. With ifIdle it refuses, returning false, while there is work or another client.
	Quit func(ifIdle bool) bool
	// StartOver has the runtime close everything and open it again. No new connection reaches it before then.
	StartOver func()
}

// Services are those of one connection. A method's name on the wire is FIELD.METHOD.
type Services struct {
	Agents        Agents
	Approvals     Approvals
	Archive       Archive
	Attachments   Attachments
	Backups       Backups
	Changes       Changes
	Coding        Coding
	Conversations Conversations
	Delegations   Delegations
	Events        Events
	Folders       Folders
	Groups        Groups
	History       History
	Providers     Providers
	Queue         Queue
	Search        Search
	Servers       Servers
	Settings      Settings
	System        System
	Tools         Tools
	Workspaces    Workspaces
}

// caller is who is asking, and over which connection.
type caller struct {
	backend    *Backend
	owner      string
	subscriber *event.Subscriber
	// child is set for a program that Parley started.
	child *atomic.Bool
}

// person refuses a program that Parley started, which must not give itself a
// yes. This stops an accident or a careless model; it is no sandbox.
func (c caller) person() error {
	if c.child.Load() {
		return fault.OfChild()
	}
	return nil
}

// For builds the services for one connection of an account, which may be known
// to come from a child of Parley's. Call end when it closes.
func (b *Backend) For(owner string, child bool) (services Services, end func()) {
	c := caller{backend: b, owner: owner, subscriber: b.Events.Subscriber(owner), child: new(atomic.Bool)}
	c.child.Store(child)
	return Services{
		Agents{c}, Approvals{c}, Archive{c}, Attachments{c}, Backups{c}, Changes{c}, Coding{c}, Conversations{c}, Delegations{c}, Events{c}, Folders{c},
		Groups{c}, History{c}, Providers{c}, Queue{c}, Search{c, new(latest)}, Servers{c}, Settings{c}, System{c}, Tools{c}, Workspaces{c},
	}, c.subscriber.Close
}

// OpenFile opens a file of one of the owner's conversations.
func (b *Backend) OpenFile(ctx context.Context, owner, conversation, id string) (*os.File, error) {
	if _, err := b.Store.Conversation(ctx, owner, conversation); err != nil {
		return nil, err
	}
	return b.Store.OpenFile(conversation, id)
}
