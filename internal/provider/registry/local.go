package registry

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/ollama"
)

// progressInterval is the least time between two reports of a download.
const progressInterval = 200 * time.Millisecond

// localSetup is the state of getting a first model through Ollama.
type localSetup struct {
	mu       sync.Mutex
	progress provider.LocalSetup
	// cancel is set while a set-up is under way.
	cancel context.CancelFunc
	// address is where a client last looked for Ollama, and running whether it answered.
	address string
	running bool
}

func (l *localSetup) noteServer(address string, running bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.address, l.running = address, running
}

// ollamaAddress returns where Ollama runs or should, or "" if local servers are switched off.
func (l *localSetup) ollamaAddress() string {
	if l.address != "" {
		return l.address
	}
	for _, server := range provider.LocalServers(os.Getenv) {
		if server.Preset == provider.PresetOllama {
			return server.URL
		}
	}
	return ""
}

// LocalSetup returns how far the set-up of a local model has come.
func (r *Registry) LocalSetup() provider.LocalSetup {
	r.local.mu.Lock()
	defer r.local.mu.Unlock()
	return r.local.snapshot()
}

func (l *localSetup) snapshot() provider.LocalSetup {
	setup := l.progress
	setup.Model, setup.InstallCommand = ollama.RecommendedModel, ollama.InstallCommand()
	if setup.State == "" {
		setup.State = provider.LocalMissing
		if l.ollamaAddress() != "" && (l.running || ollama.Find() != "") {
			setup.State = provider.LocalIdle
		}
	}
	return setup
}

// Busy reports whether a local set-up is under way.
func (r *Registry) Busy() bool {
	r.local.mu.Lock()
	defer r.local.mu.Unlock()
	return r.local.cancel != nil
}

// CancelLocal stops the set-up that is under way, if any.
func (r *Registry) CancelLocal() {
	r.local.mu.Lock()
	defer r.local.mu.Unlock()
	if r.local.cancel != nil {
		r.local.cancel()
	}
}

// StartLocal starts Ollama, pulls the recommended model and adds the provider,
// unless that is under way. It returns at once; LocalSetupChanged events follow.
func (r *Registry) StartLocal(owner string) {
	r.local.mu.Lock()
	defer r.local.mu.Unlock()
	if r.local.cancel != nil {
		return
	}
	ctx, cancel := context.WithCancel(r.lifetime)
	address := r.local.ollamaAddress()
	if !r.inBackground(func() { r.runLocal(ctx, owner, address) }) {
		cancel()
		return
	}
	r.local.cancel, r.local.progress = cancel, provider.LocalSetup{State: provider.LocalStarting}
}

func (r *Registry) runLocal(ctx context.Context, owner, address string) {
	r.report(owner, provider.LocalSetup{State: provider.LocalStarting})
	switch err := r.setUpOllama(ctx, owner, address); {
	case err == nil:
		r.report(owner, provider.LocalSetup{State: provider.LocalReady})
	case ctx.Err() != nil:
		r.report(owner, provider.LocalSetup{})
	case fault.Is(err, fault.OllamaMissing):
		r.report(owner, provider.LocalSetup{Error: fault.From(err)})
	default:
		r.report(owner, provider.LocalSetup{State: provider.LocalFailed, Error: fault.From(err)})
	}
}

// report publishes progress. With no state, it tells whether Ollama is installed.
func (r *Registry) report(owner string, progress provider.LocalSetup) {
	r.local.mu.Lock()
	defer r.local.mu.Unlock()
	r.local.progress = progress
	if progress.State != provider.LocalStarting && progress.State != provider.LocalPulling {
		r.local.cancel()
		r.local.cancel = nil
	}
	r.publish(owner, protocol.Event{Type: protocol.LocalSetupChanged, LocalSetup: new(r.local.snapshot())})
}

func (r *Registry) setUpOllama(ctx context.Context, owner, address string) error {
	if address == "" {
		return ollama.Missing()
	}
	endpoint, err := r.fromDraft(provider.Draft{Preset: provider.PresetOllama, URL: address})
	if err != nil {
		return err
	}
	if err := r.launcher.Ensure(ctx, endpoint.URL); err != nil {
		return err
	}
	// Someone who has pulled the model before needs no network now.
	record, err := r.check(ctx, endpoint, nil)
	if err != nil || !hasRecommended(record) {
		if err := r.pull(ctx, owner, endpoint.URL); err != nil {
			return err
		}
		if record, err = r.check(ctx, endpoint, nil); err != nil {
			return err
		}
	}
	connected, err := r.adopt(ctx, owner, finding{record: record})
	if err == nil {
		_, err = r.Refresh(ctx, owner, connected.ID)
	}
	return err
}

func hasRecommended(record Record) bool {
	return slices.ContainsFunc(record.Models, func(m provider.Model) bool { return m.ID == ollama.RecommendedModel })
}

func (r *Registry) pull(ctx context.Context, owner, address string) error {
	r.report(owner, provider.LocalSetup{State: provider.LocalPulling})
	var reported time.Time
	return ollama.Pull(ctx, r.http, address, ollama.RecommendedModel, func(completed, total int64) {
		if time.Since(reported) >= progressInterval {
			reported = time.Now()
			r.report(owner, provider.LocalSetup{State: provider.LocalPulling, Completed: completed, Total: total})
		}
	})
}
