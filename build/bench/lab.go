//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os/signal"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"parley/internal/windowtest"
)

// inputs are what the build task has prepared.
type inputs struct{ parley, windows, openCode, pages, database string }

// lab is what one benchmark sets up, and all of it goes when the benchmark ends.
type lab struct {
	inputs
	modelURL string

	mu       sync.Mutex
	cleanups []func() error
}

func inLab(in inputs, measure func(*lab) ([]row, error)) ([]row, error) {
	for _, path := range []*string{&in.parley, &in.windows, &in.openCode} {
		var err error
		if *path, err = filepath.Abs(*path); err != nil {
			return nil, err
		}
	}
	l := &lab{inputs: in}
	// A runtime outlives its parent, so an interrupt must end it too.
	interrupted, release := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer release()
	defer context.AfterFunc(interrupted, func() { log.Fatal(errors.Join(errors.New("interrupted"), l.clean())) })()

	l.modelURL = l.serve(scriptedModel()) + "/v1"
	rows, err := measure(l)
	return rows, errors.Join(err, l.clean())
}

func (l *lab) later(cleanup func() error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cleanups = append(l.cleanups, cleanup)
}

func (l *lab) clean() (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, cleanup := range slices.Backward(l.cleanups) {
		err = errors.Join(err, cleanup())
	}
	l.cleanups = nil
	return err
}

func (l *lab) serve(handler http.Handler) (url string) {
	server := httptest.NewServer(handler)
	l.later(server.Config.Close)
	return server.URL
}

func (l *lab) desktop() (*windowtest.Desktop, error) {
	desktop, err := windowtest.StartDesktop()
	if err == nil {
		l.later(desktop.Close)
	}
	return desktop, err
}

// sandbox gives every window the renderer that Parley chooses for itself.
func (l *lab) sandbox() (*windowtest.Sandbox, error) {
	sandbox, err := windowtest.NewSandbox()
	if err == nil {
		l.later(sandbox.Close)
		sandbox.Setenv("WEBKIT_DISABLE_DMABUF_RENDERER=1")
	}
	return sandbox, err
}

// reading is what one run measured, by name.
type reading map[string]float64

// interleave runs the trials in turn, so that a noisy minute falls on all alike,
// and returns each one's runs. The first warmUps rounds are not counted.
func interleave(warmUps, rounds int, trials ...func() (reading, error)) ([]runs, error) {
	all := make([]runs, len(trials))
	for round := range warmUps + rounds {
		for i, trial := range trials {
			measured, err := trial()
			if err != nil {
				return nil, fmt.Errorf("trial %d, round %d: %w", i+1, round+1, err)
			}
			if round >= warmUps {
				all[i] = append(all[i], measured)
			}
		}
	}
	return all, nil
}

func cpuOf(sandbox *windowtest.Sandbox) (total time.Duration) {
	for _, p := range sandbox.Processes() {
		total += p.CPU()
	}
	return total
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func mebibytes(bytes int) float64 { return float64(bytes) / (1 << 20) }
