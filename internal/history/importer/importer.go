// Package importer brings other programs' conversations into the store.
//
// A conversation is written hidden, and shows together with its sub-agents in one commit. It is
// never imported twice or overwritten: a source that has grown only adds to its end.
package importer

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"parley/internal/attachment"
	"parley/internal/conversation"
	"parley/internal/fault"
	"parley/internal/protocol"
)

// progressInterval keeps many small conversations from flooding the clients.
const progressInterval = 100 * time.Millisecond

// Options are what an Importer works with.
type Options struct {
	Conversations *conversation.Manager
	Shelf         *attachment.Shelf
	// Folder holds uploaded exports, for as long as they are needed.
	Folder string
	// Indexed returns once search has all that is stored.
	Indexed func(context.Context) error
}

// Importer holds each owner's latest scans and import.
type Importer struct {
	Options
	ctx    context.Context
	cancel context.CancelFunc
	all    sync.WaitGroup

	mu    sync.Mutex
	scans map[string][]*scan
	runs  map[string]*run
}

// New returns an Importer, which must be closed before its conversations.
func New(options Options) *Importer {
	_ = os.RemoveAll(options.Folder) // what a crash left
	ctx, cancel := context.WithCancel(context.Background())
	return &Importer{Options: options, ctx: ctx, cancel: cancel, scans: map[string][]*scan{}, runs: map[string]*run{}}
}

// Close cancels the imports that run.
func (m *Importer) Close() {
	m.mu.Lock()
	m.cancel()
	m.mu.Unlock()
	m.all.Wait()
	_ = os.RemoveAll(m.Folder)
}

// Busy reports whether an import runs.
func (m *Importer) Busy() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, r := range m.runs {
		if r.progress.Running {
			return true
		}
	}
	return false
}

// Start begins to import some of a scan's conversations.
func (m *Importer) Start(owner string, picked protocol.HistoryImport) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	at := slices.IndexFunc(m.scans[owner], func(s *scan) bool { return s.id == picked.Scan })
	if r := m.runs[owner]; r != nil && r.progress.Running || m.ctx.Err() != nil {
		return fault.New(fault.ImportRunning, "An import is running. Wait for it, or cancel it.")
	} else if at < 0 {
		return fault.New(fault.ScanGone, "That scan is out of date. Scan again.")
	}
	scanned, keys := m.scans[owner][at], map[string]bool{}
	for _, key := range picked.Keys {
		keys[key] = true
	}
	trees := slices.DeleteFunc(slices.Clone(scanned.trees), func(t *tree) bool { return !keys[t.key()] })
	ctx, cancel := context.WithCancel(m.ctx)
	r := &run{Importer: m, owner: owner, stop: cancel, ended: make(chan struct{}), upload: scanned.upload}
	r.progress = protocol.ImportProgress{Running: true, Total: len(trees)}
	m.runs[owner] = r
	m.all.Go(func() {
		defer cancel()
		r.publish()
		r.importAll(ctx, trees)
		// The conversations are safe by now, and search reports its own failures.
		_ = m.Indexed(ctx)
		r.end(ctx.Err() != nil)
	})
	return nil
}

// Progress says how the owner's latest import stands.
func (m *Importer) Progress(owner string) protocol.ImportProgress {
	m.mu.Lock()
	defer m.mu.Unlock()
	var progress protocol.ImportProgress
	if r := m.runs[owner]; r != nil {
		progress = r.progress
	}
	if progress.Running || progress.Results == nil {
		progress.Results = []protocol.Finding{}
	}
	return progress
}

// Await returns once it has ended.
func (m *Importer) Await(ctx context.Context, owner string) (protocol.ImportProgress, error) {
	if r := m.latest(owner); r != nil {
		select {
		case <-r.ended:
		case <-ctx.Done():
			return protocol.ImportProgress{}, ctx.Err()
		}
	}
	return m.Progress(owner), nil
}

// Cancel ends it.
func (m *Importer) Cancel(owner string) {
	if r := m.latest(owner); r != nil {
		r.stop()
	}
}

func (m *Importer) latest(owner string) *run {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.runs[owner]
}

// run is one import.
type run struct {
	*Importer
	owner, upload string
	stop          context.CancelFunc
	ended         chan struct{}

	// These are guarded by the Importer's mutex.
	progress  protocol.ImportProgress
	published time.Time
}

// report counts a conversation, which err may have kept out.
func (r *run) report(finding protocol.Finding, err error) {
	if errors.Is(err, context.Canceled) {
		return
	} else if err != nil {
		finding = failing(finding, err)
	}
	r.mu.Lock()
	switch counts := &r.progress.Counts; finding.Outcome {
	case protocol.ImportThere:
		counts.Skipped++
	case protocol.ImportMissing:
		counts.Missing++
	case protocol.ImportFailed:
		counts.Failed++
	default:
		finding.Outcome = protocol.ImportDone
		counts.Imported++
	}
	r.progress.Results = append(r.progress.Results, finding)
	due := time.Since(r.published) > progressInterval || len(r.progress.Results) == r.progress.Total
	if due {
		r.published = time.Now()
	}
	r.mu.Unlock()
	if due {
		r.publish()
	}
}

func (r *run) end(cancelled bool) {
	r.mu.Lock()
	r.progress.Running, r.progress.Cancelled = false, cancelled && len(r.progress.Results) < r.progress.Total
	slices.SortStableFunc(r.progress.Results, newestFirst)
	r.dropUpload(r.owner, r.upload)
	r.mu.Unlock()
	close(r.ended)
	r.publish()
}

func (r *run) publish() {
	r.Conversations.Events.Publish(r.owner, protocol.Event{Type: protocol.ImportChanged})
}
