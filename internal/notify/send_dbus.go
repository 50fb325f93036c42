//go:build !darwin && !windows

package notify

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"parley/internal/notify/desktop"
)

const (
	service     = "org.freedesktop.Notifications"
	servicePath = "/org/freedesktop/Notifications"
	// These are the names that Parley is installed under.
	launcher, iconName = "parley-desktop", "parley"
	// clickAction is the one that the specification gives to a click on the notification itself.
	clickAction  = "default"
	usualTimeout = int32(-1)
	// clickPatience is for servers that keep a notification until it is dismissed.
	clickPatience  = 24 * time.Hour
	serverPatience = 10 * time.Second
)

var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// sender speaks the Desktop Notifications protocol itself, because beeep reports no clicks.
type sender struct {
	clicked func(subject)
	bus     *dbus.Conn

	mu sync.Mutex
	// shown holds the server's ids of the notifications that are still open.
	shown  map[subject]uint32
	latest time.Time
}

func newSender(clicked func(subject)) *sender {
	return &sender{clicked: clicked, shown: map[subject]uint32{}}
}

// send replaces the conversation's earlier notification, which is out of date.
func (s *sender) send(about subject, title, body string) error {
	if err := s.connect(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), serverPatience)
	defer cancel()
	server := s.bus.Object(service, servicePath)
	var capabilities []string
	if err := server.CallWithContext(ctx, service+".GetCapabilities", 0).Store(&capabilities); err != nil {
		return err
	}
	if slices.Contains(capabilities, "body-markup") {
		body = markup.Replace(body)
	}
	var actions []string
	if slices.Contains(capabilities, "actions") {
		actions = []string{clickAction, "Parley"}
	}
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant(launcher)}

	// Held through the call, so that a click cannot come before its id is known.
	s.mu.Lock()
	defer s.mu.Unlock()
	var id uint32
	err := server.CallWithContext(ctx, service+".Notify", 0, "Parley", s.shown[about], iconName, title, body, actions, hints, usualTimeout).Store(&id)
	if err == nil {
		s.shown[about], s.latest = id, time.Now()
	}
	return err
}

func (s *sender) listening() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.shown) > 0 && time.Since(s.latest) < clickPatience
}

func (s *sender) connect() error {
	if s.bus != nil && s.bus.Connected() {
		return nil
	}
	bus, err := desktop.SessionBus()
	if err != nil {
		return err
	}
	signals := make(chan *dbus.Signal, 16)
	bus.Signal(signals)
	if err = bus.AddMatchSignal(dbus.WithMatchSender(service), dbus.WithMatchInterface(service)); err == nil {
		err = desktop.WatchOwner(bus, service)
	}
	if err != nil {
		_ = bus.Close()
		return err
	}
	s.bus = bus
	go func() {
		for signal := range signals {
			s.hear(signal)
		}
		s.forgetAll()
	}()
	return nil
}

func (s *sender) hear(signal *dbus.Signal) {
	if len(signal.Body) < 2 {
		return
	}
	if signal.Name == desktop.OwnerChanged && signal.Body[1] != "" {
		s.forgetAll()
		return
	}
	clicked := signal.Name == service+".ActionInvoked" && signal.Body[1] == clickAction
	if !clicked && signal.Name != service+".NotificationClosed" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.shown, func(about subject, id uint32) bool {
		if signal.Body[0] == id && clicked {
			go s.clicked(about)
		}
		return signal.Body[0] == id
	})
}

// forgetAll is for a server that has gone. The next one gives the same ids to other programs.
func (s *sender) forgetAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.shown)
}

func (s *sender) close() {
	if s.bus != nil {
		_ = s.bus.Close()
	}
}
