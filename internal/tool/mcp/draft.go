package mcp

import (
	"cmp"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"parley/internal/fault"
	"parley/internal/tool"
)

const (
	maxName    = 64
	maxAddress = 8192
)

// fromDraft checks a draft, and parts what is stored from what is secret.
func fromDraft(draft tool.ServerDraft) (tool.Server, secrets, error) {
	server := tool.Server{Name: strings.TrimSpace(draft.Name), Transport: draft.Transport}
	given := secrets{Env: map[string]string{}, Headers: map[string]string{}, Query: map[string]string{}}
	draft.URL = strings.TrimSpace(draft.URL)
	var err error
	switch {
	case !validName(server.Name):
		err = fault.New(fault.BadName, "An MCP server's name must be one line of 1 to %d characters. Choose another.", maxName)
	case (len(draft.Command) == 0) == (draft.URL == ""):
		err = badServer("it needs either a command or an address")
	case draft.URL == "":
		err = readCommand(draft, &server, given)
	default:
		err = readAddress(draft, &server, given)
	}
	server.EnvNames = slices.Sorted(maps.Keys(given.Env))
	server.HeaderNames = slices.Sorted(maps.Keys(given.Headers))
	return idle(server), given, err
}

func validName(name string) bool {
	return name != "" && utf8.ValidString(name) && utf8.RuneCountInString(name) <= maxName &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) })
}

func readCommand(draft tool.ServerDraft, server *tool.Server, given secrets) error {
	server.Transport = cmp.Or(draft.Transport, tool.Stdio)
	server.Command, server.Dir = draft.Command, strings.TrimSpace(draft.Dir)
	switch {
	case server.Transport != tool.Stdio:
		return badServer("a command's transport is stdio, not %.20q", server.Transport)
	case len(draft.Headers) > 0:
		return badServer("headers go with an address, and a command takes environment variables")
	case strings.TrimSpace(draft.Command[0]) == "" || strings.Contains(strings.Join(draft.Command, ""), "\x00"):
		return badServer("its command names no program, or holds a NUL character")
	}
	for name, value := range draft.Env {
		// The name is not quoted: a malformed one often has the secret in it.
		if name == "" || strings.ContainsAny(name, "= \t\r\n\x00") || strings.Contains(value, "\x00") {
			return badServer("an environment variable's name is empty or holds a space or =, or its value a NUL character")
		}
		given.Env[name] = value
	}
	return nil
}

func readAddress(draft tool.ServerDraft, server *tool.Server, given secrets) error {
	server.Transport = cmp.Or(draft.Transport, tool.HTTP)
	address, err := url.Parse(draft.URL)
	switch {
	case server.Transport != tool.HTTP && server.Transport != tool.SSE:
		return badServer("an address's transport is http or sse, not %.20q", server.Transport)
	case len(draft.Env) > 0:
		return badServer("environment variables go with a command, and an address takes headers")
	case err != nil || len(draft.URL) > maxAddress || !isWebAddress(address):
		return badAddress("it is not a web address")
	case address.User != nil:
		return badAddress("it holds a password, which belongs in an Authorization header")
	}
	address.Fragment = ""
	address.RawQuery = mapQuery(address.RawQuery, func(name, value string) string {
		if !secretParameter.MatchString(name) {
			return value
		}
		given.Query[name] = value
		return ""
	})
	server.URL = address.String()
	for name, value := range draft.Headers {
		name, value = http.CanonicalHeaderKey(strings.TrimSpace(name)), strings.TrimSpace(value)
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return badServer("a header's name is not one word, or its value not one line")
		}
		if _, repeated := given.Headers[name]; repeated {
			return badServer("the header %s is given twice", name)
		}
		given.Headers[name] = value
	}
	return nil
}

func isWebAddress(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != ""
}

func badAddress(reason string) error {
	return fault.New(fault.BadURL, "The address cannot be used: %s. Enter one like https://example.com/mcp.", reason).With("url", "")
}

// origin returns an address's scheme, host and port, or "" for no address.
func origin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || !isWebAddress(parsed) {
		return ""
	}
	port := cmp.Or(parsed.Port(), map[string]string{"http": "80", "https": "443"}[parsed.Scheme])
	return parsed.Scheme + "://" + net.JoinHostPort(strings.ToLower(parsed.Hostname()), port)
}
