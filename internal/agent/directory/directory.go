// Package directory keeps agents and projects, and says who has which.
package directory

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"parley/internal/access"
	"parley/internal/access/people"
	"parley/internal/agent"
	"parley/internal/event"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/keys"
	"parley/internal/store"
	"parley/internal/tool"
)

// Directory is safe for concurrent use. Each change is one commit, and is then published.
type Directory struct {
	Store  *store.Store
	People *people.Register
	Events *event.Hub
	// Models returns the house's.
	Models func(ctx context.Context) ([]provider.Model, error)

	// Keys holds the variables of coding agents, and Installs is the folder for those that Parley installs.
	Keys     *keys.Store
	Installs string

	finding sync.Mutex
	// changing is held from reading the agents to saving them.
	changing sync.Mutex
}

// change commits the steps that plan returns for the agents as they are.
func (d *Directory) change(ctx context.Context, person string, plan func(agent.Roster) (func(*store.Tx) error, error)) error {
	d.changing.Lock()
	defer d.changing.Unlock()
	r, err := d.roster(ctx, person, nil)
	if err != nil {
		return err
	}
	steps, err := plan(r)
	if err == nil {
		err = d.Store.Write(ctx, func(tx *store.Tx) error {
			if err := steps(tx); err != nil {
				return err
			}
			return followToolNames(ctx, tx, r.Workflows)
		})
	}
	if err == nil {
		d.publish(ctx, r)
	}
	return err
}

// publish tells others only of a change to what is shared, since each of them then loads its roster again.
func (d *Directory) publish(ctx context.Context, before agent.Roster) {
	changed := protocol.Event{Type: protocol.AgentsChanged}
	if d.People.Team() {
		if after, err := d.roster(ctx, before.Person.ID, nil); err != nil || !reflect.DeepEqual(sharedIn(before), sharedIn(after)) {
			d.Events.PublishToAll(changed)
			return
		}
	}
	d.Events.Publish(before.Person.ID, changed)
}

func sharedIn(r agent.Roster) map[string]any {
	shared := map[string]any{}
	for _, offer := range r.Offers {
		if len(offer.Agent.Permissions) > 0 {
			shared[offer.Agent.ID] = offer
		}
	}
	for _, project := range r.Projects {
		if len(project.Members) > 0 {
			shared[project.ID] = project
		}
	}
	return shared
}

// amendAll saves everyone's agents as amend leaves them.
func (d *Directory) amendAll(ctx context.Context, amend func(*agent.Agent)) error {
	defer d.Events.PublishToAll(protocol.Event{Type: protocol.AgentsChanged})
	return d.change(ctx, access.House, func(agent.Roster) (func(*store.Tx) error, error) {
		agents, err := d.Store.AllAgents(ctx)
		for i := range agents {
			amend(&agents[i])
		}
		return func(tx *store.Tx) error { return tx.SaveAgents(agents...) }, err
	})
}

// ForgetServer takes an MCP server and its tools' rules from every agent, so that a later server of that name inherits no trust.
func (d *Directory) ForgetServer(ctx context.Context, name string) error {
	return d.amendAll(ctx, func(a *agent.Agent) {
		a.Servers = slices.DeleteFunc(a.Servers, func(server string) bool { return server == name })
		maps.DeleteFunc(a.Rules, func(toolName string, _ agent.Rule) bool { return tool.IsServedBy(toolName, name) })
	})
}

// RenameProvider keeps agents' models when their provider gets another name.
func (d *Directory) RenameProvider(ctx context.Context, from, to string) error {
	rename := func(ref *string) {
		if id, found := strings.CutPrefix(*ref, from+"/"); found {
			*ref = to + "/" + id
		}
	}
	return d.amendAll(ctx, func(a *agent.Agent) {
		rename(&a.DefaultModel)
		for i := range a.Models {
			rename(&a.Models[i])
		}
	})
}
