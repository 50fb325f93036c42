//go:build linux

package main

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"parley/internal/windowtest"
)

const openCodeSettings = `{
  "model": "mock/m1", "small_model": "mock/m1", "permission": {"edit": "ask", "bash": "ask"},
  "provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": %q, "apiKey": "none"}, "models": {"m1": {}}}}
}`

// openCode is OpenCode's server, with its web UI as the window.
type openCode struct {
	app
	program, url string
}

// openCodeApp turns off all that would try the network, since failed attempts would count against it.
func (l *lab) openCodeApp() (*openCode, error) {
	o := &openCode{}
	sandbox, err := l.sandbox()
	address, addressErr := windowtest.FreeAddress()
	if err := errors.Join(err, addressErr); err != nil {
		return o, err
	}
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE", "CLAUDE_CODE"} {
		sandbox.Setenv("OPENCODE_DISABLE_" + feature + "=1")
	}
	sandbox.Setenv("OPENCODE_PURE=1", "npm_config_offline=true")

	platform := "opencode-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	o.program, o.url = filepath.Join(l.openCode, "node_modules", platform, "bin", "opencode"), "http://"+address
	host, port, _ := net.SplitHostPort(address)
	newSession := o.url + "/" + base64.RawURLEncoding.EncodeToString([]byte(sandbox.WorkDir())) + "/session"
	o.app = app{
		Sandbox:  sandbox,
		server:   []string{o.program, "serve", "--hostname", host, "--port", port},
		window:   []string{filepath.Join(l.windows, "barewindow"), newSession},
		composer: `[contenteditable="true"]`,
	}

	config := filepath.Join(sandbox.Home, "config", "opencode")
	err = writeFile(filepath.Join(config, "opencode.json"), fmt.Sprintf(openCodeSettings, l.modelURL))
	// With these in place it finds its plugin package installed.
	for _, name := range []string{"package.json", "package-lock.json"} {
		err = errors.Join(err, copyFile(filepath.Join(l.openCode, name), filepath.Join(config, name)))
	}
	return o, errors.Join(err, os.Symlink(filepath.Join(l.openCode, "node_modules"), filepath.Join(config, "node_modules")))
}

func (o *openCode) awaitServer() error {
	impatient := &http.Client{Timeout: time.Second}
	return windowtest.Eventually("OpenCode's server", func() bool {
		response, err := impatient.Get(o.url + "/global/health")
		return err == nil && response.Body.Close() == nil
	})
}

// addServer must come before the server starts.
func (o *openCode) addServer(name string) error {
	server, err := mcpCommand()
	command, encodeErr := json.Marshal(server)
	o.Setenv(fmt.Sprintf(`OPENCODE_CONFIG_CONTENT={"mcp": {%q: {"type": "local", "command": %s}}}`, name, command))
	return errors.Join(err, encodeErr)
}

// ask follows the event stream meanwhile, as any of OpenCode's clients does.
func (o *openCode) ask(prompt string) (answer string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), windowtest.Patience)
	defer cancel()
	events, err := o.request(ctx, http.MethodGet, "/event", "")
	if err != nil {
		return "", err
	}
	defer events.Close()
	go func() { _, _ = io.Copy(io.Discard, events) }()

	// A session that has a title makes no second request for one.
	created, err := o.request(ctx, http.MethodPost, "/session", `{"title": "Benchmark"}`)
	if err != nil {
		return "", err
	}
	defer created.Close()
	var session struct{ ID string }
	if err := json.NewDecoder(created).Decode(&session); err != nil {
		return "", err
	}
	reply, err := o.request(ctx, http.MethodPost, "/session/"+session.ID+"/message", fmt.Sprintf(`{"parts": [{"type": "text", "text": %q}]}`, prompt))
	if err != nil {
		return "", err
	}
	defer reply.Close()
	whole, err := io.ReadAll(reply)
	return string(whole), err
}

func (o *openCode) request(ctx context.Context, method, path, body string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, o.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}
