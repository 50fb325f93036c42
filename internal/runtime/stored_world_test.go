package runtime

import (
	"context"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

const (
	samplePassword = "not a real password"
	sampleExport   = `[{"uuid":"a","name":"Cats","chat_messages":[{"sender":"human","text":"A name?"},{"sender":"assistant","text":"Biscuit"}]}]`
)

// sample is a world whose addresses last: it reaches models.example and tools.example through a proxy on loopback.
type sample struct {
	*world
	facts
	home, proxy string
	toolHeader  atomic.Value
}

func newSample(t *testing.T, home string) *sample {
	s := &sample{home: home, world: &world{t: t, model: providertest.New(t, sampleModel)}}
	s.folders = paths.Paths{Data: filepath.Join(home, "data"), Config: filepath.Join(home, "config"), State: filepath.Join(home, "state")}
	require.NoError(t, s.folders.Create())
	hosts := map[string]string{"models.example": s.model.URL, "tools.example": mcptest.New(t,
		mcptest.Tool{Name: "act", Run: func(_ context.Context, arguments json.RawMessage) tool.Result {
			if string(arguments) == `{"n":1}` {
				return tool.Result{Text: "drew", Files: []tool.File{{MIME: "image/png", Data: pngOf(2, 2)}}}
			}
			return tool.Result{Text: "did " + string(arguments)}
		}},
	)}
	s.proxy = mcptest.Serve(t, &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			if token := r.In.Header.Get("X-Token"); token != "" {
				s.toolHeader.Store(token)
			}
			to, _ := url.Parse(hosts[r.In.Host])
			r.SetURL(to)
		},
		Transport: &http.Transport{DisableKeepAlives: true},
	})
	return s
}

func (s *sample) open() {
	s.start()
	s.t.Cleanup(func() { s.stop() })
	s.set(func(settings *protocol.Settings) { settings.Proxy = s.proxy })
}

// sampleModel is obedient where a message is a script, and otherwise goes by its first word.
func sampleModel(e *providertest.Exchange) {
	said := lastMessage(e.Request)
	switch first, _, _ := strings.Cut(said, " "); {
	case isSummaryRequest(e.Request):
		e.Text("The summary.")
	case first == "Overflow" && !strings.Contains(string(e.Request.Body), "The summary."):
		e.Fail(400, `{"error":{"message":"maximum context length exceeded","code":"context_length_exceeded"}}`)
		return
	case first == "Refuse":
		e.Fail(400, `{"error":{"message":"Refused."}}`)
		return
	case first == "Stall":
		e.Text("Half ")
		time.Sleep(500 * time.Millisecond) // what comes after the first save is stored apart
		e.Text("a sent")
		<-e.Done()
		return
	case strings.Contains(said, "{") || e.Request.Messages[len(e.Request.Messages)-1].Role == "tool":
		obedient(e)
		return
	default:
		e.Reasoning("Thinking it over.")
		e.Text("Noted.")
	}
	e.Finish()
}

// copyFiles copies a tree under other names, and returns those of its empty folders.
func copyFiles(t *testing.T, from, to string, renamed *strings.Replacer) (empty []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		source, target := filepath.Join(from, name), filepath.Join(to, renamed.Replace(name))
		if err != nil {
			return err
		} else if entry.Type().IsRegular() {
			require.NoError(t, os.MkdirAll(filepath.Dir(target), 0o700))
			return os.WriteFile(target, must(os.ReadFile(source))(t), 0o600)
		} else if entry.IsDir() && len(must(os.ReadDir(source))(t)) == 0 {
			empty = append(empty, name)
		}
		return nil
	}))
	return empty
}

// copyFrom undoes what keeping the folder in git took: no .git, and no empty folder.
func (s *sample) copyFrom(folder string) {
	copyFiles(s.t, folder, s.home, strings.NewReplacer("/dot-git", "/.git"))
	for _, name := range s.Empty {
		require.NoError(s.t, os.MkdirAll(filepath.Join(s.home, name), 0o700))
	}
}
