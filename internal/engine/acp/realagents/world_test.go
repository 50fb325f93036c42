//go:build realagents

package realagents

import (
	"context"
	"crypto/rand"
	"flag"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/agent"
	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/runtime"
	"parley/internal/timeline"
	"parley/internal/tool"
)

var modules = flag.String("modules", "", "the node_modules that the agents are installed in")

const (
	patience    = time.Minute
	nodePattern = "node-linux-*/bin/node"
)

// world is a runtime with one real agent, and one conversation with it.
type world struct {
	*client.Client
	model         *model
	folders       paths.Paths
	agent, folder string
	// env is the agent's, url the model's address, and notes that of an MCP server.
	env          map[string]string
	url, notes   string
	conversation string
	stop         func()
	notesListed  atomic.Bool
}

func installed(t *testing.T, pattern string) string {
	return installedIn(t, *modules, pattern)
}

func installedIn(t *testing.T, dir, pattern string) string {
	found, _ := filepath.Glob(filepath.Join(dir, pattern))
	require.NotEmpty(t, found, "run `go run ./build agents`")
	return found[0]
}

// newHome is a world in which the agent is set up, and Parley does not know of it.
func newHome(t *testing.T, a realAgent) *world {
	home := t.TempDir()
	for name, value := range map[string]string{"HOME": home, "PARLEY_KEYRING": "off", "PARLEY_LOCAL_SERVERS": "none", "SHELL": "/bin/sh"} {
		t.Setenv(name, value)
	}
	w := &world{model: &model{}, folder: t.TempDir(), folders: paths.Paths{Data: home + "/.local/share/parley", Config: home + "/.config/parley", State: home + "/.local/state/parley"}}
	server := httptest.NewServer(w.model)
	t.Cleanup(server.Close)
	for name, text := range a.files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(home, name), []byte(strings.ReplaceAll(text, `"URL`, `"`+server.URL)), 0o600))
	}
	w.url, w.env = server.URL, map[string]string{"PATH": filepath.Dir(installed(t, nodePattern)) + ":" + os.Getenv("PATH")}
	for _, entry := range a.env {
		name, value, _ := strings.Cut(entry, "=")
		w.env[name] = strings.ReplaceAll(value, "URL", server.URL)
	}
	w.notes = w.serveNotes(t)
	require.NoError(t, w.folders.Create())
	w.start(t)
	t.Cleanup(func() { w.stop() })
	return w
}

func newWorld(t *testing.T, a realAgent) *world {
	w := newHome(t, a)
	command := append([]string{installed(t, a.command[0])}, a.command[1:]...)
	if strings.HasSuffix(command[0], ".js") {
		command = append([]string{installed(t, nodePattern)}, command...)
	}
	_, err := w.Servers.Add(tool.ServerDraft{Name: "notes", URL: w.notes})
	require.NoError(t, err)
	helper, err := w.Agents.Save(agent.Agent{Name: "Helper", Coding: &agent.Coding{Command: acptest.Command()}})
	require.NoError(t, err)
	added, err := w.Agents.Save(agent.Agent{
		Name: "Real " + a.name, AllowChat: true, Servers: []string{"notes"}, Delegates: []string{helper.ID}, Coding: &agent.Coding{Command: command, Known: a.name},
	})
	require.NoError(t, err)
	require.NoError(t, w.Coding.SetProfile(protocol.ProfileChange{Agent: added.ID, Env: w.env}))
	w.agent = added.ID
	w.notesListed.Store(false)
	return w
}

func (w *world) start(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	ready, left := make(chan protocol.Ready), make(chan error, 1)
	go func() {
		left <- runtime.Run(ctx, runtime.Options{Paths: w.folders, Ready: func(r protocol.Ready) { ready <- r }})
	}()
	select {
	case <-ready:
	case err := <-left:
		require.NoError(t, err)
	}
	w.Client = client.New(client.Options{Paths: w.folders, Program: os.DevNull})
	w.stop = func() {
		w.Close()
		cancel()
		assert.NoError(t, <-left)
	}
}

// send has the model make a call, if any, and returns the message.
func (w *world) send(t *testing.T, planned *call) string {
	return w.sendAs(t, protocol.Send{Text: "Message " + rand.Text()}, planned)
}

func (w *world) sendAs(t *testing.T, send protocol.Send, planned *call) string {
	w.model.plan(send.Text, planned)
	send.Conversation = w.conversation
	if w.conversation == "" {
		send.Agent, send.Where = w.agent, &protocol.Where{Place: timeline.Local, Dir: w.folder}
	}
	sent, err := w.Conversations.Send(send)
	require.NoError(t, err)
	w.conversation = sent.Conversation.ID
	return send.Text
}

// turn is the last one.
type turn struct {
	timeline.Turn
	items []timeline.Item
}

func (w *world) until(t *testing.T, reached func(turn) bool) (last turn) {
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		page, err := w.Conversations.Read(protocol.Read{Conversation: w.conversation, Limit: 100})
		require.NoError(t, err)
		last = turn{Turn: page.Turns[len(page.Turns)-1]}
		if last.items = slices.DeleteFunc(page.Items, func(item timeline.Item) bool { return item.Turn != last.ID }); reached(last) {
			return last
		}
		require.Less(t, time.Since(start), patience+*delegation, encode(last.items))
	}
}

func (w *world) end(t *testing.T, status timeline.Status) turn {
	last := w.until(t, func(now turn) bool { return now.Status.Ended() })
	t.Log(encode(last.Turn), encode(last.items))
	assert.Equal(t, status, last.Status)
	return last
}

// card waits for one, and returns it with its turn.
func (w *world) card(t *testing.T) (timeline.Item, turn) {
	last := w.until(t, func(now turn) bool { return now.Status.Ended() || slices.ContainsFunc(now.items, timeline.Item.Waits) })
	return last.find(t, timeline.Item.Waits), last
}

func (w *world) decide(t *testing.T, decision protocol.Decision) {
	card, _ := w.card(t)
	decision.ID = card.ID
	require.NoError(t, w.Approvals.Decide(decision))
}

func (u turn) find(t *testing.T, matches func(timeline.Item) bool) timeline.Item {
	t.Helper()
	at := slices.IndexFunc(u.items, matches)
	require.GreaterOrEqual(t, at, 0, "%s %s", encode(u.Turn), encode(u.items))
	return u.items[at]
}

func (u turn) call(t *testing.T) timeline.Item {
	t.Helper()
	return u.find(t, func(item timeline.Item) bool { return item.Call != nil })
}

func (u turn) said() (texts []string) {
	for _, item := range u.items {
		if item.Kind == timeline.Assistant || item.Kind == timeline.Notice {
			texts = append(texts, item.Text+string(item.Notice))
		}
	}
	return texts
}
