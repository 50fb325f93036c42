package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/url"
	"regexp"
	"strings"

	"parley/internal/child"
	"parley/internal/tool"
)

// secretParameter matches the names of the query parameters whose values are kept like keys.
var secretParameter = regexp.MustCompile(`(?i)key|token|secret|passw|auth|credential|^sig|^code$|^config$`)

// secrets are the values that a tool.Server only names. Those of Query are still escaped.
type secrets struct {
	Env     map[string]string `json:"env,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Query   map[string]string `json:"query,omitempty"`
}

func (s secrets) groups() [3]map[string]string {
	return [3]map[string]string{s.Env, s.Headers, s.Query}
}

// namedSecrets returns a server's secrets with empty values.
func namedSecrets(server tool.Server) secrets {
	named := secrets{Env: map[string]string{}, Headers: map[string]string{}, Query: map[string]string{}}
	for _, name := range server.EnvNames {
		named.Env[name] = ""
	}
	for _, name := range server.HeaderNames {
		named.Headers[name] = ""
	}
	_, query, _ := strings.Cut(server.URL, "?")
	mapQuery(query, func(name, value string) string {
		if secretParameter.MatchString(name) {
			named.Query[name] = ""
		}
		return value
	})
	return named
}

func hasSecrets(server tool.Server) bool {
	named := namedSecrets(server)
	return len(named.Env)+len(named.Headers)+len(named.Query) > 0
}

func secretsAccount(s tool.Server) string { return "mcp " + s.ID + " " + origin(s.URL) }
func grantAccount(s tool.Server) string   { return "mcp-oauth " + s.ID + " " + origin(s.URL) }

func (p *Pool) saveSecrets(ctx context.Context, server tool.Server, given secrets) error {
	if !hasSecrets(server) {
		return nil
	}
	return p.saveKey(ctx, secretsAccount(server), given)
}

func (p *Pool) loadSecrets(ctx context.Context, server tool.Server) (kept secrets, err error) {
	if hasSecrets(server) && p.loadKey(ctx, secretsAccount(server), &kept) != nil {
		err = errors.New("its saved secrets could not be read, so unlock the system keyring or enter them again")
	}
	return kept, err
}

// keepSecrets fills the empty values of given with those that old has.
func (p *Pool) keepSecrets(ctx context.Context, old tool.Server, given secrets, moved bool) error {
	named := namedSecrets(old).groups()
	for i, group := range given.groups() {
		for name, value := range group {
			if _, had := named[i][name]; value != "" || !had {
				continue
			}
			if moved {
				return badServer("its address has moved to another origin, so %s must be entered again", name)
			}
			kept, err := p.loadSecrets(ctx, old)
			if err != nil {
				return badServer("%v", err)
			}
			group[name] = kept.groups()[i][name]
		}
	}
	return nil
}

func (p *Pool) saveKey(ctx context.Context, account string, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return p.keys.Set(ctx, account, string(encoded))
}

func (p *Pool) loadKey(ctx context.Context, account string, into any) error {
	encoded, err := p.keys.Get(ctx, account)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(encoded), into)
}

func (p *Pool) forget(ctx context.Context, account string) {
	if err := p.keys.Delete(context.WithoutCancel(ctx), account); err != nil {
		slog.Warn("a secret of an MCP server was not deleted", "account", account, "error", err)
	}
}

// hideIn keeps every value out of a log.
func (s secrets) hideIn(log *child.Log) {
	for _, group := range s.groups() {
		for name, value := range group {
			if name != "PATH" { // An error lists its folders.
				unescaped, _ := url.QueryUnescape(value)
				log.Hide(value, unescaped)
			}
		}
	}
	for _, value := range s.Headers {
		_, credential, _ := strings.Cut(value, " ")
		log.Hide(credential)
	}
}

// mapQuery changes a query's values, and keeps its order and escaping.
func mapQuery(query string, change func(name, value string) string) string {
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		if name, value, found := strings.Cut(pair, "="); found {
			pairs[i] = name + "=" + change(name, value)
		}
	}
	return strings.Join(pairs, "&")
}
