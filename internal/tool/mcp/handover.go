package mcp

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"parley/internal/tool"
)

// Drafts returns the named servers with their secrets, and the token of a sign-in as
// a header, for a coding agent to connect to by itself. It starts none of them.
func (p *Pool) Drafts(ctx context.Context, owner string, names []string) ([]tool.ServerDraft, error) {
	drafts := []tool.ServerDraft{}
	for _, name := range names {
		in, err := p.instance(ctx, owner, name)
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(drafts, func(d tool.ServerDraft) bool { return d.Name == in.server.Name }) {
			continue
		}
		draft, err := in.draft(ctx)
		if err != nil {
			return nil, in.failed(err.Error())
		}
		drafts = append(drafts, draft)
	}
	return drafts, nil
}

func (in *instance) draft(ctx context.Context) (tool.ServerDraft, error) {
	server := in.server
	kept, err := in.pool.loadSecrets(ctx, server)
	if err != nil {
		return tool.ServerDraft{}, err
	}
	draft := tool.ServerDraft{Name: server.Name, Transport: server.Transport, URL: server.URL, Env: kept.Env, Headers: map[string]string{}}
	if server.Transport == tool.Stdio {
		home, _ := os.UserHomeDir()
		draft.Command, draft.Dir = slices.Clone(server.Command), expandHome(server.Dir, home)
		draft.Command[0] = expandHome(draft.Command[0], home)
		return draft, nil
	}
	if address, query, found := strings.Cut(server.URL, "?"); found {
		draft.URL = address + "?" + mapQuery(query, func(name, value string) string { return cmp.Or(value, kept.Query[name]) })
	}
	if maps.Copy(draft.Headers, kept.Headers); draft.Headers["Authorization"] != "" {
		return draft, nil
	}
	in.tokens.reload()
	token, err := in.tokens.access(ctx, "")
	if token != "" {
		draft.Headers["Authorization"] = "Bearer " + token
	}
	return draft, err
}
