// Package builtin holds the tools that Parley brings: the time, page reading,
// web search and e-mail. Each reads the settings afresh when it runs.
package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/provider/keys"
	"parley/internal/tool"
)

// Kit makes the built-in tools. It is safe for concurrent use.
type Kit struct {
	Settings func() tool.Settings
	Keys     *keys.Store
	// HTTP reaches the search service. Pages are read with a guarded client instead.
	HTTP *http.Client
	// Proxy returns the proxy for an address, or nil for none.
	Proxy func(*url.URL) (*url.URL, error)
}

// For returns the kit with no private host allowed, unless the account may reach those.
func (k Kit) For(account access.Account) Kit {
	if house := k.Settings; !account.May(access.ReadPrivate, "") {
		k.Settings = func() tool.Settings {
			settings := house()
			settings.AllowedHosts = nil
			return settings
		}
	}
	return k
}

// Guarded returns a transport that reaches only public addresses and allowed hosts.
func (k Kit) Guarded() http.RoundTripper {
	return guard{allowed: k.Settings().AllowedHosts, proxy: k.Proxy, lookup: net.DefaultResolver.LookupNetIP}
}

// Tool returns a built-in tool, without any I/O. ready is false until its
// service is set up, and for a name that is not the Kit's.
func (k Kit) Tool(name string) (t tool.Tool, ready bool) {
	t.Name = name
	var description, schema string
	switch name {
	case tool.CurrentTime:
		description, schema, t.Run, ready = timeDescription, timeSchema, decoded(currentTime), true
	case tool.ReadPage:
		description, schema, t.Run, ready = pageDescription, pageSchema, decoded(k.readPage), true
	case tool.WebSearch:
		description, schema, t.Run = searchDescription, searchSchema, decoded(k.webSearch)
		ready = checkSearch(k.Settings().Search) == nil
	case tool.SendEmail:
		description, schema, t.Run = mailDescription, mailSchema, decoded(k.sendEmail)
		ready = checkMail(k.Settings().Mail) == nil
	default:
		return t, false
	}
	t.Description, t.Schema = strings.TrimSpace(description), json.RawMessage(schema)
	return t, ready
}

func decoded[A any](run func(context.Context, A) (tool.Result, error)) func(context.Context, json.RawMessage) (tool.Result, error) {
	return func(ctx context.Context, raw json.RawMessage) (tool.Result, error) {
		var arguments A
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &arguments); err != nil {
				return tool.Result{}, fmt.Errorf("read the arguments: %w", err)
			}
		}
		return run(ctx, arguments)
	}
}

// SetSecret saves the search key or the mail password under the service's
// present host, so that it never follows a change of address. "" forgets it.
func (k Kit) SetSecret(ctx context.Context, toolName, value string) error {
	account := k.account(toolName)
	if toolName == tool.WebSearch {
		value = strings.TrimSpace(value)
	}
	value = strings.Trim(value, "\r\n")
	switch {
	case account == "" && value == "":
		return nil
	case account == "":
		return invalid(errors.New("set up the service before saving its key or password"))
	case value == "":
		return k.Keys.Delete(ctx, account)
	case strings.ContainsFunc(value, unicode.IsControl):
		return invalid(errors.New("the key or password holds a line break or control character; paste it again"))
	}
	return k.Keys.Set(ctx, account, value)
}

// HasSecret reports whether a key or password is saved for the service's present host.
func (k Kit) HasSecret(ctx context.Context, toolName string) bool {
	account := k.account(toolName)
	if account == "" {
		return false
	}
	secret, err := k.Keys.Get(ctx, account)
	return err == nil && secret != ""
}

func (k Kit) account(toolName string) string {
	switch toolName {
	case tool.WebSearch:
		return searchAccount(k.Settings().Search)
	case tool.SendEmail:
		return mailAccount(k.Settings().Mail)
	}
	return ""
}

// Test runs a search, or signs in to the mail server without sending.
func (k Kit) Test(ctx context.Context, toolName string) error {
	switch toolName {
	case tool.WebSearch:
		_, err := k.webSearch(ctx, searchArguments{Query: "weather"})
		return invalid(err)
	case tool.SendEmail:
		return invalid(k.withMailServer(ctx, k.Settings().Mail, nil))
	}
	return fault.BadRequest("only web search and e-mail can be tested")
}

// invalid turns a clause into a fault for people, and leaves nil alone.
func invalid(err error) error {
	if err == nil {
		return nil
	}
	detail := strings.TrimSuffix(err.Error(), ".")
	return fault.New(fault.Invalid, "The tool's settings do not work: %s.", detail).With("detail", detail).Because(err)
}

// withoutAddress drops the address that net/http puts before each error.
func withoutAddress(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

// oneLine makes foreign text fit a line of at most limit characters.
func oneLine(text string, limit int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > limit {
		return string(line[:limit-1]) + "…"
	}
	return string(line)
}
