package registry

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider"
)

const (
	owner   = "local"
	goodKey = "sk-good-0123456789abcdef"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "serve" {
		serveAsOllama()
	}
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

// memoryStore keeps records as JSON, as the real store does.
type memoryStore struct {
	mu    sync.Mutex
	saved map[string][]byte
	full  bool
}

func (s *memoryStore) Providers(_ context.Context, owner string) ([]Record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.records(owner), nil
}

func (s *memoryStore) records(owner string) (records []Record) {
	_ = json.Unmarshal(s.saved[owner], &records)
	return records
}

func (s *memoryStore) SaveProvider(_ context.Context, owner string, record Record) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full {
		return fault.New(fault.DiskFull, "full")
	}
	records := s.records(owner)
	if at := slices.IndexFunc(records, func(r Record) bool { return r.Provider.ID == record.Provider.ID }); at >= 0 {
		records[at] = record
	} else {
		records = append(records, record)
	}
	s.saved[owner], err = json.Marshal(records)
	return err
}

func (s *memoryStore) DeleteProvider(_ context.Context, owner, id string) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saved[owner], err = json.Marshal(slices.DeleteFunc(s.records(owner), func(r Record) bool { return r.Provider.ID == id }))
	return err
}

type fixture struct {
	*Registry
	store   *memoryStore
	events  chan protocol.Event
	keyFile string
}

func setUp(t *testing.T) fixture {
	t.Setenv("SHELL", "/bin/false")
	t.Setenv("PARLEY_KEYRING", "off")
	t.Setenv("PARLEY_LOCAL_SERVERS", "none")
	t.Setenv("PATH", t.TempDir())
	folders := paths.Paths{Data: t.TempDir(), Config: t.TempDir()}
	f := fixture{store: &memoryStore{saved: map[string][]byte{}}, events: make(chan protocol.Event, 100), keyFile: folders.Keys()}
	f.Registry = New(Options{Store: f.store, Paths: folders, Publish: func(_ string, e protocol.Event) { f.events <- e }})
	t.Cleanup(f.Close)
	return f
}

func (f fixture) keysOnDisk() string {
	content, _ := os.ReadFile(f.keyFile)
	return string(content)
}

// keyFor returns the key with which a request for a model would go out.
func (f fixture) keyFor(t *testing.T, ref string) string {
	t.Helper()
	model, err := f.Resolve(t.Context(), owner, ref)
	require.NoError(t, err)
	endpoint, err := f.Endpoint(t.Context(), owner, model)
	require.NoError(t, err)
	return endpoint.Key
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// keyed is a draft for a server that lists m1 and org/m2 to the holder of goodKey.
func keyed(t *testing.T, name string) provider.Draft {
	return provider.Draft{Name: name, Key: goodKey, URL: serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+goodKey {
			http.Error(w, "bad key "+r.Header.Get("Authorization"), http.StatusUnauthorized)
			return
		}
		_, _ = io.WriteString(w, `{"data":[{"id":"m1"},{"id":"org/m2"}]}`)
	}))}
}

func requireFault(t *testing.T, code fault.Code, err error) {
	t.Helper()
	require.Error(t, err)
	require.Equal(t, code, fault.From(err).Code, err.Error())
}
