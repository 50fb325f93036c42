// Package ollama starts an installed Ollama and pulls models through it.
package ollama

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"parley/internal/child"
	"parley/internal/clip"
	"parley/internal/fault"
	"parley/internal/provider"
)

// RecommendedModel fits a laptop with 8 GB of memory, and handles Chinese, images and tools.
const RecommendedModel = "qwen3.5:4b"

const (
	startPatience = 30 * time.Second
	// defaultContext replaces Ollama's 4,096 tokens, which one long thought can fill.
	defaultContext = "16384"
)

// Find returns the path of the ollama program, or "". It also looks where the
// installers put it, since an app started from the desktop has a short PATH.
func Find() string {
	candidates := []string{"ollama"}
	switch runtime.GOOS {
	case "darwin":
		candidates = append(candidates, "/opt/homebrew/bin/ollama", "/usr/local/bin/ollama", "/Applications/Ollama.app/Contents/Resources/ollama")
	case "windows":
		candidates = append(candidates, filepath.Join(os.Getenv("LOCALAPPDATA"), "Programs", "Ollama", "ollama.exe"))
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	return ""
}

// InstallCommand returns the command that installs Ollama on this system, or "".
func InstallCommand() string {
	return map[string]string{
		"linux":   "curl -fsSL https://ollama.com/install.sh | sh",
		"darwin":  "brew install ollama",
		"windows": "winget install Ollama.Ollama",
	}[runtime.GOOS]
}

// Missing is the error for an Ollama that is not installed.
func Missing() *fault.Error {
	return fault.New(fault.OllamaMissing, "Ollama is not installed. Install it from https://ollama.com/download, then try again.")
}

func failed(detail string) *fault.Error {
	detail = strings.TrimRight(strings.Join(strings.Fields(clip.Marked(detail, 500)), " "), ".")
	return fault.New(fault.OllamaFailed, "Ollama failed: %s. Try again, or run `ollama serve` yourself to see more.", detail).With("detail", detail)
}

// Launcher starts Ollama on demand. What it starts ends with Close, or with
// this process, even a killed one. It is safe for concurrent use.
type Launcher struct {
	// Proxy returns the proxy through which Ollama should download, or nil.
	Proxy func(*url.URL) (*url.URL, error)

	mu      sync.Mutex
	servers map[string]*server // by host and port
	closed  bool
}

type server struct {
	*child.Process
	// log may be read once the process is Done.
	log logTail
}

// Ensure returns once something listens at address, starting Ollama there if
// need be. It leaves alone an address that Ollama could not serve from this machine.
func (l *Launcher) Ensure(ctx context.Context, address string) error {
	origin, err := url.Parse(provider.Origin(address))
	if err != nil || origin.Scheme != "http" || !provider.IsLoopback(origin.Hostname()) || listening(ctx, origin.Host) {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	started, err := l.launch(origin.Host)
	if err != nil {
		return err
	}
	deadline := time.After(startPatience)
	for !listening(ctx, origin.Host) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-deadline:
			return failed("it did not start within 30 seconds")
		case <-started.Done():
			if listening(ctx, origin.Host) { // Another Ollama won the port.
				return nil
			}
			return failed("it ended as it started: " + started.log.lastLine())
		case <-time.After(25 * time.Millisecond):
		}
	}
	return nil
}

func listening(ctx context.Context, host string) bool {
	connection, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", host)
	if err == nil {
		_ = connection.Close()
	}
	return err == nil
}

func (l *Launcher) launch(host string) (*server, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, failed("Parley is quitting")
	}
	if running := l.servers[host]; running != nil && !running.ended() {
		return running, nil
	}
	program := Find()
	if program == "" {
		return nil, Missing()
	}
	started := &server{}
	process, err := child.Start(child.Command{Args: []string{program, "serve"}, Env: l.environment(host), Stderr: &started.log})
	if err != nil {
		return nil, failed(err.Error()).Because(err)
	}
	started.Process = process
	if l.servers == nil {
		l.servers = map[string]*server{}
	}
	l.servers[host] = started
	return started, nil
}

func (l *Launcher) environment(host string) []string {
	environment := []string{"OLLAMA_CONTEXT_LENGTH=" + cmp.Or(os.Getenv("OLLAMA_CONTEXT_LENGTH"), defaultContext)}
	if l.Proxy != nil {
		if proxy, _ := l.Proxy(&url.URL{Scheme: "https", Host: "registry.ollama.ai"}); proxy != nil {
			environment = append(environment, "HTTPS_PROXY="+proxy.String())
		}
	}
	return append(environment, "OLLAMA_HOST="+host)
}

// Close ends every Ollama that the launcher started, and waits for it.
func (l *Launcher) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	for _, running := range l.servers {
		running.Close()
	}
}

func (s *server) ended() bool {
	select {
	case <-s.Done():
		return true
	default:
		return false
	}
}

// logTail keeps the end of what is written to it.
type logTail struct{ kept []byte }

func (t *logTail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(len(t.kept)-2048, 0):]
	return len(p), nil
}

func (t *logTail) lastLine() string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(t.kept), ""))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
