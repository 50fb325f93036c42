package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"parley/internal/fault"
	"parley/internal/tool"
)

// Add saves a new server without starting it.
func (p *Pool) Add(ctx context.Context, owner string, draft tool.ServerDraft) (tool.Server, error) {
	server, given, err := fromDraft(draft)
	if err != nil {
		return tool.Server{}, err
	}
	p.changing.Lock()
	defer p.changing.Unlock()
	others, err := p.store.Servers(ctx, owner)
	if err != nil {
		return tool.Server{}, err
	}
	if slices.ContainsFunc(others, func(other tool.Server) bool {
		return strings.EqualFold(other.Name, server.Name) || tool.ServerPrefix(other.Name) == tool.ServerPrefix(server.Name)
	}) {
		return tool.Server{}, fault.New(fault.NameTaken, "There is already an MCP server called %s. Choose another name, or remove that one.", server.Name).
			With("name", server.Name)
	}
	server.ID = strings.ToLower(rand.Text())
	if err := p.saveSecrets(ctx, server, given); err != nil {
		return tool.Server{}, err
	}
	if err := p.store.SaveServer(ctx, owner, server); err != nil {
		p.forget(ctx, secretsAccount(server))
		return tool.Server{}, err
	}
	p.announce(owner)
	return server, nil
}

// Update changes a server, all but its name, and ends it if it runs. An empty
// secret keeps its value, unless the origin changes: then it must be given again.
func (p *Pool) Update(ctx context.Context, owner, id string, draft tool.ServerDraft) (tool.Server, error) {
	p.changing.Lock()
	defer p.changing.Unlock()
	old, err := p.find(ctx, owner, id)
	if err != nil {
		return tool.Server{}, err
	}
	if name := strings.TrimSpace(draft.Name); name != "" && name != old.Name {
		return tool.Server{}, badServer("its name cannot change, since agents and rules know its tools by it")
	}
	draft.Name = old.Name
	server, given, err := fromDraft(draft)
	if err != nil {
		return tool.Server{}, err
	}
	server.ID = old.ID
	moved := origin(server.URL) != origin(old.URL)
	if !moved {
		server.Tools = old.Tools
	}
	if err := p.keepSecrets(ctx, old, given, moved); err != nil {
		return tool.Server{}, err
	}
	before, unreadable := p.loadSecrets(ctx, old)
	if err := p.saveSecrets(ctx, server, given); err != nil {
		return tool.Server{}, err
	}
	if err := p.replace(old.ID, func() error { return p.store.SaveServer(ctx, owner, server) }); err != nil {
		if moved || !hasSecrets(old) {
			p.forget(ctx, secretsAccount(server))
		} else if unreadable == nil {
			err = errors.Join(err, p.saveSecrets(context.WithoutCancel(ctx), old, before))
		}
		return tool.Server{}, err
	}
	if moved || !hasSecrets(server) {
		p.forget(ctx, secretsAccount(old))
	}
	if moved {
		p.forget(ctx, grantAccount(old))
	}
	p.announce(owner)
	return server, nil
}

// Remove ends a server, and forgets it and its secrets.
func (p *Pool) Remove(ctx context.Context, owner, idOrName string) (tool.Server, error) {
	p.changing.Lock()
	defer p.changing.Unlock()
	server, err := p.find(ctx, owner, idOrName)
	if err != nil {
		return tool.Server{}, err
	}
	if err := p.replace(server.ID, func() error { return p.store.DeleteServer(ctx, owner, server.ID) }); err != nil {
		return tool.Server{}, err
	}
	p.forget(ctx, secretsAccount(server))
	p.forget(ctx, grantAccount(server))
	p.announce(owner)
	return server, nil
}

// replace writes a change to the store, and ends what ran with the old settings.
func (p *Pool) replace(id string, write func() error) error {
	p.mu.Lock()
	err := write()
	old := p.instances[id]
	if err == nil {
		delete(p.instances, id)
	}
	p.mu.Unlock()
	if err == nil && old != nil {
		old.close()
	}
	return err
}

// rememberTools stores a server's tools, so that they can be shown while it does not run.
func (p *Pool) rememberTools(in *instance, specs []tool.Spec) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.instances[in.server.ID] != in {
		return
	}
	server := idle(in.server)
	server.Tools = specs
	if err := p.store.SaveServer(in.life, in.owner, server); err != nil && in.life.Err() == nil {
		slog.Warn("the tools of an MCP server were not saved", "server", server.Name, "error", err)
	}
}
