package registry

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/ollama"
	"parley/internal/provider/wire"
)

const pullProgress = `{"status":"pulling manifest"}
{"status":"pulling a","digest":"a","total":100,"completed":40}
`

// fakeOllama has the recommended model once a pull has run to its end.
func fakeOllama(endPull http.HandlerFunc) http.Handler {
	var pulled atomic.Bool
	mux := http.NewServeMux()
	mux.HandleFunc("/v1/models", func(w http.ResponseWriter, _ *http.Request) {
		list := "null"
		if pulled.Load() {
			list = fmt.Sprintf(`[{"id":%q}]`, ollama.RecommendedModel)
		}
		_, _ = fmt.Fprintf(w, `{"object":"list","data":%s}`, list)
	})
	mux.HandleFunc("/api/show", writes(`{"capabilities":["completion","thinking"]}`))
	mux.HandleFunc("/api/ps", writes(fmt.Sprintf(`{"models":[{"name":%q,"context_length":32768}]}`, ollama.RecommendedModel)))
	mux.HandleFunc("/v1/chat/completions", writes(os.Getenv("OPENAI_API_KEY")))
	mux.HandleFunc("/api/pull", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, pullProgress)
		_ = http.NewResponseController(w).Flush()
		endPull(w, r)
		pulled.Store(true)
	})
	return mux
}

func writes(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

// serveAsOllama is the test binary's part when it is started as `ollama serve`.
func serveAsOllama() {
	panic(http.ListenAndServe(os.Getenv("OLLAMA_HOST"), fakeOllama(writes(`{"status":"success"}`))))
}

// install makes an ollama program of the test binary, or of a shell script, and returns a free address for it.
func install(t *testing.T, script string) string {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	self, err := os.Executable()
	require.NoError(t, err)
	t.Setenv("TEST_BINARY", self)
	require.NoError(t, os.WriteFile(filepath.Join(os.Getenv("PATH"), "ollama"), []byte("#!/bin/sh\n"+script), 0o700))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	t.Setenv("PARLEY_LOCAL_SERVERS", "ollama=http://"+listener.Addr().String())
	return listener.Addr().String()
}

func (f fixture) await(reached func(provider.LocalSetup) bool) provider.LocalSetup {
	for {
		if event := <-f.events; event.Type == protocol.LocalSetupChanged && reached(*event.LocalSetup) {
			return *event.LocalSetup
		}
	}
}

func ended(setup provider.LocalSetup) bool {
	return setup.State != provider.LocalStarting && setup.State != provider.LocalPulling
}

func TestGoingLocalStartsOllamaAndEndsItWithParley(t *testing.T) {
	f := setUp(t)
	t.Setenv("OPENAI_API_KEY", goodKey)
	host := install(t, `exec "$TEST_BINARY" serve`)
	assert.Equal(t, provider.LocalIdle, f.LocalSetup().State)
	f.StartLocal(owner)
	require.Equal(t, provider.LocalReady, f.await(ended).State)
	assert.False(t, f.Busy())

	ref := "ollama/" + ollama.RecommendedModel
	model, err := f.Resolve(t.Context(), owner, ref)
	require.NoError(t, err)
	assert.Equal(t, 4096, model.Context, "another program may have loaded the model with more")
	assert.Equal(t, []string{"none", "high"}, model.Efforts)
	endpoint, err := f.Endpoint(t.Context(), owner, model)
	require.NoError(t, err)
	response, err := endpoint.HTTP.Post(endpoint.URL+"/v1/chat/completions", "", nil)
	require.NoError(t, err)
	inherited, _ := io.ReadAll(response.Body)
	require.NoError(t, response.Body.Close())
	assert.Empty(t, inherited)

	require.Equal(t, protocol.ProvidersChanged, (<-f.events).Type)
	_, err = f.Refresh(t.Context(), owner, "ollama")
	require.NoError(t, err)
	model, _ = f.Resolve(t.Context(), owner, ref)
	assert.Equal(t, 32768, model.Context)

	f.Close()
	freed, err := net.Listen("tcp", host)
	require.NoError(t, err)
	require.NoError(t, freed.Close())
}

func TestPromptThatOllamaWouldShortenInSilenceFails(t *testing.T) {
	f := setUp(t)
	_, err := f.Add(t.Context(), owner, provider.Draft{Preset: "ollama", URL: serve(t, fakeOllama(nil))}, true)
	require.NoError(t, err)
	model, err := f.Resolve(t.Context(), owner, "ollama/"+ollama.RecommendedModel)
	require.NoError(t, err)
	endpoint, err := f.Endpoint(t.Context(), owner, model)
	require.NoError(t, err)
	long := wire.Message{Role: wire.User, Parts: []wire.Part{{Kind: wire.Text, Text: strings.Repeat("word ", 40000)}}}
	_, err = wire.Stream(t.Context(), endpoint, wire.Request{Model: model, Messages: []wire.Message{long}}, nil)
	requireFault(t, fault.ContextFull, err)
}

func TestOllamaThatCannotStartSaysWhy(t *testing.T) {
	f := setUp(t)
	install(t, "echo 'Error: no such device' >&2; exit 1")
	f.StartLocal(owner)
	setup := f.await(ended)
	requireFault(t, fault.OllamaFailed, setup.Error)
	assert.Contains(t, setup.Error.Message, "no such device")
}

func TestOllamaThatIsMissing(t *testing.T) {
	f := setUp(t)
	f.StartLocal(owner)
	assert.Equal(t, provider.LocalMissing, f.await(ended).State)
}

func TestPullThatDoesNotSucceedAddsNothing(t *testing.T) {
	for _, ending := range []string{"", `{"error":"no space left"}`} {
		f := setUp(t)
		t.Setenv("PARLEY_LOCAL_SERVERS", "ollama="+serve(t, fakeOllama(writes(ending))))
		f.StartLocal(owner)
		requireFault(t, fault.OllamaFailed, f.await(ended).Error)
		assert.Empty(t, f.store.saved)
	}
}

func TestPullShowsProgressAndCanBeCancelled(t *testing.T) {
	f := setUp(t)
	address := serve(t, fakeOllama(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	providers, err := f.Discover(t.Context(), owner, []provider.Draft{{Preset: "ollama", URL: address}})
	require.NoError(t, err)
	assert.Empty(t, providers, "it has no model yet")

	f.StartLocal(owner)
	f.StartLocal(owner)
	assert.EqualValues(t, 40, f.await(func(setup provider.LocalSetup) bool { return setup.Total == 100 }).Completed)
	assert.True(t, f.Busy())
	f.CancelLocal()
	assert.Equal(t, provider.LocalIdle, f.await(ended).State)
}
