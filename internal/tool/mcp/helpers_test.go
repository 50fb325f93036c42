package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider/keys"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

const owner = "me"

var echo = mcptest.Tool{Name: "echo", Schema: `{"type":"object","properties":{"z":{"const":9007199254740993},"a":{}}}`,
	Run: func(_ context.Context, args json.RawMessage) tool.Result { return tool.Result{Text: string(args)} }}

// TestMain also plays a stdio server.
func TestMain(m *testing.M) {
	switch os.Getenv("PLAY") {
	case "mute":
		_, _ = io.Copy(io.Discard, os.Stdin)
	case "stdio":
		fmt.Println("Banner with", os.Getenv("TOKEN"))
		ctx := context.Background()
		_ = mcptest.Server(ctx, echo, mcptest.Tool{Name: "die", Run: func(context.Context, json.RawMessage) tool.Result {
			fmt.Fprintln(os.Stderr, "last words", os.Getenv("TOKEN"))
			os.Exit(7)
			return tool.Result{}
		}}, mcptest.Tool{Name: "large", Run: func(context.Context, json.RawMessage) tool.Result {
			return tool.Result{Files: []tool.File{{MIME: "image/png", Data: make([]byte, 13<<20)}}}
		}}).Run(ctx, &sdk.StdioTransport{})
	default:
		_, _ = os.Setenv("PARLEY_KEYRING", "off"), os.Setenv("SHELL", "/bin/false")
		goleak.VerifyTestMain(m)
	}
}

type fixture struct {
	*Pool
	t       *testing.T
	folders paths.Paths
	stored  *memoryStore
	events  chan struct{}
}

func setUp(t *testing.T) *fixture {
	t.Setenv("HOME", t.TempDir())
	f := &fixture{t: t, folders: paths.Paths{Config: t.TempDir()}, stored: &memoryStore{}, events: make(chan struct{}, 1)}
	f.launch()
	return f
}

// launch starts the runtime, or starts it again.
func (f *fixture) launch() {
	if f.Pool != nil {
		f.Close()
	}
	client := &http.Client{Transport: &http.Transport{}}
	f.Pool = New(Options{Store: f.stored, Keys: keys.New(f.folders), HTTP: client, Publish: func(string, protocol.Event) {
		select {
		case f.events <- struct{}{}:
		default:
		}
	}})
	f.patience = time.Hour
	f.t.Cleanup(client.CloseIdleConnections)
	f.t.Cleanup(f.Close)
}

func (f *fixture) add(draft tool.ServerDraft) tool.Server {
	server, err := f.Add(f.t.Context(), owner, draft)
	require.NoError(f.t, err)
	return server
}

func (f *fixture) addProgram(name, play string) {
	self, err := os.Executable()
	require.NoError(f.t, err)
	f.add(tool.ServerDraft{Name: name, Command: []string{self}, Env: map[string]string{"PLAY": play, "TOKEN": "very-secret"}})
}

func (f *fixture) tools(names ...string) map[string]tool.Tool {
	tools, unavailable := f.Tools(f.t.Context(), owner, names)
	for _, left := range unavailable {
		require.NoError(f.t, left.Error)
	}
	byName := map[string]tool.Tool{}
	for _, offered := range tools {
		byName[offered.Name] = offered
	}
	return byName
}

func (f *fixture) call(offered tool.Tool, arguments string) tool.Result {
	require.NotNil(f.t, offered.Run)
	result, err := offered.Run(f.t.Context(), json.RawMessage(arguments))
	require.NoError(f.t, err)
	return result
}

// until waits for the announcement after which the first server meets a condition.
func (f *fixture) until(met func(tool.Server) bool) {
	for {
		servers, err := f.List(f.t.Context(), owner)
		require.NoError(f.t, err)
		if met(servers[0]) {
			return
		}
		<-f.events
	}
}

func (f *fixture) keyFile() string {
	content, _ := os.ReadFile(f.folders.Keys())
	return string(content)
}

func streamable(server *sdk.Server) http.Handler {
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)
}

type memoryStore struct {
	mu      sync.Mutex
	servers []tool.Server
}

func (s *memoryStore) Servers(_ context.Context, who string) ([]tool.Server, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if who != owner {
		return nil, nil
	}
	return slices.Clone(s.servers), nil
}

func (s *memoryStore) SaveServer(_ context.Context, _ string, server tool.Server) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.servers, func(other tool.Server) bool { return other.ID == server.ID }); at >= 0 {
		s.servers[at] = server
	} else {
		s.servers = append(s.servers, server)
	}
	return nil
}

func (s *memoryStore) DeleteServer(_ context.Context, _, id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.servers = slices.DeleteFunc(s.servers, func(other tool.Server) bool { return other.ID == id })
	return nil
}
