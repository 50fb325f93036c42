package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/server/site"
)

var errByCommand = fault.New(fault.ServedByCommand, "`parley serve` is running, and decides how Parley is served. End it first.")

// Serving decides where browsers are served: as `parley serve` says while it runs, and otherwise as the switch does.
type Serving struct {
	server *Server

	mu         sync.Mutex
	remembered remembered
	current    *web
	byCommand  bool
	// failure is why nothing is served although the switch is on.
	failure error
	// aside is for development and tests, and is there whatever the switch says.
	aside   *web
	stopped bool
}

// remembered is the switch's file.
type remembered struct {
	On bool `json:"on"`
	protocol.ServingSetup
}

// Resume serves if the switch was left on. Status has any failure, which must not keep the window from opening.
func (s *Serving) Resume() {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := s.server.backend.Paths.Serving()
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err == nil && len(bytes.TrimSpace(data)) > 0 {
		err = json.Unmarshal(data, &s.remembered)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.remembered = remembered{}
		s.failure = fault.New(fault.BadServingFile, "%s cannot be read (%v). Set serving up again, which replaces it.", path, err).With("path", path)
	} else if !s.byCommand {
		s.followSwitch()
	}
}

func (s *Serving) followSwitch() {
	if s.remembered.On {
		if s.failure = s.replace(s.remembered.ServingSetup, nil); s.failure != nil {
			slog.Warn("serve", "error", s.failure)
		}
	}
}

// replace serves as setup says, once that works and keep has agreed. Otherwise all stays as it was.
func (s *Serving) replace(setup protocol.ServingSetup, keep func() error) error {
	if s.stopped {
		return fault.New(fault.Disconnected, "Parley's runtime is leaving. Try again.")
	}
	plan, err := s.server.makePlan(setup)
	if err != nil {
		return err
	}
	earlier, next := s.current, s.server.newWeb(plan)
	if earlier != nil {
		_ = earlier.listener.Close() // the next may want its port
	}
	if err = next.listen(); err == nil && keep != nil {
		if err = keep(); err != nil {
			next.close()
		}
	}
	if err == nil {
		s.become(next)
	} else if earlier != nil {
		if lost := earlier.listen(); lost != nil {
			s.become(nil)
			s.failure = lost
		}
	}
	return err
}

func (s *Serving) become(next *web) {
	s.current.close()
	s.current, s.failure = next, nil
	if next != nil {
		slog.Info("serving", "listen", next.bound.String(), "origin", next.address().Origin)
	}
	s.server.backend.Events.PublishToAll(protocol.Event{Type: protocol.ServingChanged})
	s.server.signal()
}

// Switch starts or ends serving as last set up, and remembers that.
func (s *Serving) Switch(on bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if on && s.current != nil {
		return nil
	}
	return s.set(remembered{on, s.remembered.ServingSetup})
}

// SetUp remembers how to serve, and if the switch is on serves that way.
func (s *Serving) SetUp(setup protocol.ServingSetup) error {
	setup, _, err := site.Check(setup)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil && !s.byCommand && setup == s.current.plan().Setup {
		return nil
	}
	return s.set(remembered{s.remembered.On, setup})
}

func (s *Serving) set(next remembered) (err error) {
	if s.byCommand {
		return errByCommand
	}
	if next.On {
		if err = wholePaths(next.ServingSetup); err == nil {
			err = s.replace(next.ServingSetup, func() error { return s.save(next) })
		}
		return err
	}
	if next.Certificate != "" && next.ServingSetup != s.remembered.ServingSetup {
		if err = wholePaths(next.ServingSetup); err == nil {
			_, err = s.server.makePlan(next.ServingSetup)
		}
		if err != nil {
			return err
		}
	}
	// It goes off even on a full disk.
	err = s.save(next)
	s.remembered.On = false
	s.become(nil)
	return err
}

// wholePaths refuses paths that would depend on where the runtime was started.
func wholePaths(setup protocol.ServingSetup) error {
	for _, path := range []string{setup.Certificate, setup.Key} {
		if path != "" && !filepath.IsAbs(path) {
			return site.BadCertificate(path + " is not a full path")
		}
	}
	return nil
}

func (s *Serving) save(next remembered) error {
	data, err := json.MarshalIndent(next, "", "  ")
	if err == nil {
		err = atomic.WriteFile(s.server.backend.Paths.Serving(), bytes.NewReader(append(data, '\n')))
	}
	if err == nil {
		s.remembered = next
	}
	return fault.OfWrite(err)
}

// Hold serves as `parley serve` says until ctx ends. The switch then counts again.
func (s *Serving) Hold(ctx context.Context, setup protocol.ServingSetup) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byCommand {
		return errByCommand
	} else if err := s.replace(setup, nil); err != nil {
		return err
	}
	s.byCommand = true
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if !s.stopped {
			s.byCommand = false
			s.become(nil)
			s.followSwitch()
		}
	})
	return nil
}

// Status says how serving is set up, and how that went.
func (s *Serving) Status() protocol.ServingStatus {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := protocol.ServingStatus{
		On: s.remembered.On || s.byCommand, Setup: s.remembered.ServingSetup, ByCommand: s.byCommand, Address: protocol.Address{Reach: protocol.NotServed},
	}
	if s.current != nil {
		plan := s.current.plan()
		status.Setup, status.Address, status.Listening, status.Fingerprint = plan.Setup, s.current.address(), s.current.bound.String(), plan.Fingerprint()
	} else if s.aside != nil {
		status.Address = s.aside.address()
	}
	if s.failure != nil {
		status.Fault = fault.From(s.failure)
	}
	return status
}

// Address says where browsers find the runtime.
func (s *Serving) Address() protocol.Address { return s.Status().Address }

// ListenAside serves on a loopback address for development and tests. Its link signs a browser in as the local owner, once.
func (s *Serving) ListenAside(address string) (link, bound string, err error) {
	plan, err := site.Make(protocol.ServingSetup{Listen: address}, "", site.Machine{})
	if err != nil {
		return "", "", err
	}
	aside := s.server.newWeb(plan)
	aside.shortcut = newShortcut()
	if err := aside.listen(); err != nil {
		return "", "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.aside = aside
	return aside.address().Origin + "/sign-in?token=" + aside.shortcut.token, aside.bound.String(), nil
}

func (s *Serving) stopListening() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	s.current.stopListening()
	s.aside.stopListening()
}
