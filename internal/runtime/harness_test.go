package runtime

import (
	"context"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"parley/internal/attachment/decode"
	"parley/internal/attachment/worker"
	"parley/internal/client"
	"parley/internal/engine/acp/acptest"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/providertest"
	"parley/internal/server"
	"parley/internal/store/storetest"
	"parley/internal/timeline"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == worker.CommandName {
		_ = decode.Serve()
		return
	}
	acptest.Main()
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1", "GORACE": "atexit_sleep_ms=0",
		"GIT_AUTHOR_NAME": "Test", "GIT_COMMITTER_NAME": "Test", "EMAIL": "test@example.com",
		"DISPLAY": "", "WAYLAND_DISPLAY": "",
	} {
		_ = os.Setenv(name, value)
	}
	_ = os.Setenv("PARLEY_KEYRING", "off")
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
	_ = os.Setenv("PARLEY_LOCAL_SERVERS", "none")
	_ = os.Setenv("PARLEY_FIND_AGENTS", "none")
	_ = os.Setenv("SHELL", "/bin/false")
	_ = os.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+os.DevNull)
	goleak.VerifyTestMain(m)
}

// world is a runtime in this process, a client of it, and a scripted model called mock.
type world struct {
	*client.Client
	t       *testing.T
	folders paths.Paths
	model   *providertest.Server
	link    string
	stop    func()
}

func newWorld(t *testing.T, script func(*providertest.Exchange)) *world {
	t.Parallel()
	home := t.TempDir()
	w := &world{t: t, model: providertest.New(t, script)}
	w.folders = paths.Paths{Data: filepath.Join(home, "d"), Config: filepath.Join(home, "c"), State: filepath.Join(home, "s")}
	require.NoError(t, w.folders.Create())
	require.NoError(t, storetest.Seed(w.folders.Database()))
	w.start()
	t.Cleanup(func() { w.stop() })
	w.addProvider("mock", provider.Compatible, w.model.URL)
	return w
}

func (w *world) start() {
	ctx, cancel := context.WithCancel(context.Background())
	ready, left := make(chan protocol.Ready), make(chan error, 1)
	go func() {
		left <- Run(ctx, Options{
			Paths: w.folders, Ready: func(r protocol.Ready) { ready <- r },
			Web: "127.0.0.1:0", Pages: server.Pages(fstest.MapFS{"index.html": {Data: []byte("the view")}}),
		})
	}()
	select {
	case r := <-ready:
		w.link = r.Link
	case err := <-left:
		require.NoError(w.t, err)
	}
	w.Client = w.another()
	w.stop = func() {
		w.Close()
		cancel()
		assert.NoError(w.t, <-left)
	}
}

func (w *world) restart() {
	w.stop()
	w.start()
}

// another returns a subscribed client that cannot start a runtime of its own.
func (w *world) another() *client.Client {
	c := client.New(client.Options{Paths: w.folders, Program: os.DevNull})
	w.t.Cleanup(c.Close)
	require.NoError(w.t, c.Events.Subscribe())
	return c
}

func (w *world) addProvider(name string, kind provider.Kind, url string) {
	_, err := w.Providers.Add(protocol.AddProvider{Draft: provider.Draft{Name: name, Kind: kind, URL: url}})
	require.NoError(w.t, err)
}

func (w *world) set(change func(*protocol.Settings)) {
	settings := must(w.Settings.Get())(w.t)
	change(&settings)
	require.NoError(w.t, w.Settings.Save(settings))
}

// until returns the first event that matches.
func (w *world) until(matches func(protocol.Event) bool) protocol.Event {
	for {
		for _, e := range must(w.Events.Next())(w.t) {
			if matches(e) {
				return e
			}
		}
	}
}

// settle waits for a conversation's turn to end or to wait, and returns its last page.
func (w *world) settle(id string) timeline.Page {
	for must(w.Conversations.Get(protocol.ID{ID: id}))(w.t).Status == timeline.Running {
		w.until(func(e protocol.Event) bool { return e.Conversation == id })
	}
	return w.page(id)
}

func (w *world) page(id string) timeline.Page {
	return must(w.Conversations.Read(protocol.Read{Conversation: id, Limit: 500}))(w.t)
}

// say sends a message, waits for the reply, and returns the conversation's id.
func (w *world) say(send protocol.Send) string {
	id := must(w.Conversations.Send(send))(w.t).Conversation.ID
	w.settle(id)
	return id
}

// untilText waits until the running reply has this much text.
func (w *world) untilText(id, text string) {
	snapshot := must(w.Conversations.Watch(protocol.ID{ID: id}))(w.t)
	for page := snapshot.Page; page.Items[len(page.Items)-1].Text != text; page = w.page(id) {
		w.until(func(e protocol.Event) bool { return e.Revision > 0 })
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

func texts(page timeline.Page) (all []string) {
	for _, item := range page.Items {
		all = append(all, item.Text)
	}
	return all
}

func lastTurn(page timeline.Page) timeline.Turn { return page.Turns[len(page.Turns)-1] }

func lastMessage(r providertest.Request) string { return r.Messages[len(r.Messages)-1].Content }

// heard is what the model was told in its latest request, after the instructions.
func (w *world) heard() (all []string) {
	requests := w.model.Requests()
	for _, message := range requests[len(requests)-1].Messages[1:] {
		all = append(all, message.Content)
	}
	return all
}

// echo answers "MODEL: MESSAGE", and stalls after that if the message is "stall".
func echo(e *providertest.Exchange) {
	e.Text(e.Request.Model + ": " + lastMessage(e.Request))
	if lastMessage(e.Request) == "stall" {
		<-e.Done()
		return
	}
	e.Finish()
}
