// Package api is everything that a client can ask of the runtime.
//
// A service is a small struct of typed methods, built for one actor. A method
// takes a context and at most one struct, and returns at most one result and an
// error. The Go client and the TypeScript types are generated from Services.
package api

import (
	"parley/internal/conversation"
	"parley/internal/event"
	"parley/internal/paths"
	"parley/internal/provider/registry"
	"parley/internal/settings"
	"parley/internal/store"
)

// Backend is what stands behind the services.
type Backend struct {
	Paths         paths.Paths
	Store         *store.Store
	Settings      *settings.File
	Events        *event.Hub
	Providers     *registry.Registry
	Conversations *conversation.Manager
	// Quit ends the runtime. With ifIdle it refuses, returning false, while there is work or another client.
	Quit func(ifIdle bool) bool
}

// Services are those of one connection. A method's name on the wire is FIELD.METHOD.
type Services struct {
	Agents        Agents
	Conversations Conversations
	Events        Events
	Providers     Providers
	Settings      Settings
	System        System
}

// caller is who is asking, and over which connection.
type caller struct {
	backend    *Backend
	owner      string
	subscriber *event.Subscriber
}

// For builds the services for one connection of an account. Call end when it closes.
func (b *Backend) For(owner string) (services Services, end func()) {
	c := caller{backend: b, owner: owner, subscriber: b.Events.Subscriber(owner)}
	return Services{Agents{c}, Conversations{c}, Events{c}, Providers{c}, Settings{c}, System{c}}, c.subscriber.Close
}
