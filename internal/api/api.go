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

	"parley/internal/access/credit"
	"parley/internal/access/people"
	"parley/internal/access/signin"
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
	"parley/internal/share"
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
	People        *people.Register
	Door          *signin.Door
	Meter         *credit.Meter
	Shares        *share.Pages
	Web           Web
	// LoanKey is secret, and new for each runtime.
	LoanKey string
	// Quit ends the runtime. With ifIdle it refuses, returning false, while there is work or another client.
	Quit func(ifIdle bool) bool
	// StartOver has the runtime close everything and open it again. No new connection reaches it before then.
	StartOver func()
}

// Services are those of one connection. A method's name on the wire is FIELD.METHOD.
type Services struct {
	Accounts      Accounts
	Agents        Agents
	Approvals     Approvals
	Archive       Archive
	Attachments   Attachments
	Backups       Backups
	Changes       Changes
	Coding        Coding
	Computer      Computer
	Conversations Conversations
	Credits       Credits
	Delegations   Delegations
	Events        Events
	Folders       Folders
	Groups        Groups
	History       History
	Providers     Providers
	Queue         Queue
	Search        Search
	Servers       Servers
	Serving       Serving
	Settings      Settings
	Shares        Shares
	SignIns       SignIns
	System        System
	Tools         Tools
	Usage         Usage
	Workflows     Workflows
	Workspaces    Workspaces
}

// caller is who is asking, and over which connection.
type caller struct {
	backend *Backend
	owner   string
	// signIn is the id of the browser's sign-in, and empty on the local socket.
	signIn     string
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

// Visitor is who has connected.
type Visitor struct {
	Account string
	// SignIn is the id of the browser's sign-in, and empty on the local socket.
	SignIn string
	// Child is set when the connection is known to come from a program that Parley started.
	Child bool
}

// For builds the services for one connection. Call end when it closes.
func (b *Backend) For(v Visitor) (services Services, end func()) {
	c := caller{backend: b, owner: v.Account, signIn: v.SignIn, subscriber: b.Events.Subscriber(v.Account), child: new(atomic.Bool)}
	c.child.Store(v.Child)
	return Services{
		Accounts{c}, Agents{c}, Approvals{c}, Archive{c}, Attachments{c}, Backups{c}, Changes{c}, Coding{c}, Computer{c}, Conversations{c}, Credits{c},
		Delegations{c}, Events{c}, Folders{c}, Groups{c}, History{c}, Providers{c}, Queue{c}, Search{c, new(latest)}, Servers{c}, Serving{c},
		Settings{c}, Shares{c}, SignIns{c}, System{c}, Tools{c}, Usage{c}, Workflows{c}, Workspaces{c},
	}, c.subscriber.Close
}

// OpenFile opens a file of one of the owner's conversations.
func (b *Backend) OpenFile(ctx context.Context, owner, conversation, id string) (*os.File, error) {
	if _, err := b.Store.Conversation(ctx, owner, conversation); err != nil {
		return nil, err
	}
	return b.Store.OpenFile(conversation, id)
}
