package notify_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"parley/internal/access"
	"parley/internal/notify"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

type notification struct {
	replaces    uint32
	title, body string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve starts a private bus, with a notification server that reads no markup.
func serve(t *testing.T) <-chan notification {
	if _, err := exec.LookPath("dbus-daemon"); err != nil {
		t.Skip("dbus-daemon is not installed")
	}
	config := filepath.Join(t.TempDir(), "bus.conf")
	address := "unix:path=" + filepath.Join(filepath.Dir(config), "bus")
	must(t, os.WriteFile(config, []byte(`<busconfig><listen>`+address+`</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600))
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	output, err := daemon.StdoutPipe()
	must(t, err)
	must(t, daemon.Start())
	t.Cleanup(func() { _ = daemon.Wait() })
	bufio.NewScanner(output).Scan()
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)

	bus, err := dbus.Connect(address)
	must(t, err)
	t.Cleanup(func() { bus.Close() })
	shown := make(chan notification, 16)
	must(t, bus.ExportMethodTable(map[string]any{
		"GetCapabilities": func() ([]string, *dbus.Error) { return []string{"body"}, nil },
		"Notify": func(_ string, replaces uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
			shown <- notification{replaces, title, body}
			return 7, nil
		},
	}, "/org/freedesktop/Notifications", "org.freedesktop.Notifications"))
	_, err = bus.RequestName("org.freedesktop.Notifications", 0)
	must(t, err)
	return shown
}

func newNotifier(t *testing.T, on protocol.Notifications) *notify.Notifier {
	folders := paths.Paths{Config: t.TempDir()}
	must(t, os.WriteFile(filepath.Join(folders.Config, "preferences.json"), []byte(`{"language":"zh-TW"}`), 0o600))
	notifier := notify.New(notify.Options{
		Paths:    folders,
		Publish:  func(string, protocol.Event) {},
		Switches: func(string) protocol.Notifications { return on },
		InFront:  func(_, conversation string) bool { return conversation == "in front" },
	})
	t.Cleanup(notifier.Close)
	return notifier
}

func TestSwitchesAndFocusDecide(t *testing.T) {
	shown := serve(t)
	notifier := newNotifier(t, protocol.Notifications{Finished: true, Waiting: true})
	rest := func(id string, status timeline.Status) {
		answer := []timeline.Item{{Kind: timeline.Assistant, Text: "Before"}, {Kind: timeline.Assistant, Text: "a < b\x00"}}
		notifier.Rested(access.House, timeline.Conversation{ID: id, Title: id}, timeline.Turn{Status: status}, answer)
	}
	notifier.Rested("a member", timeline.Conversation{ID: "theirs"}, timeline.Turn{Status: timeline.Completed}, nil)
	rest("in front", timeline.Completed)
	rest("switched off", timeline.Failed)
	rest("stopped", timeline.Stopped)
	rest("behind", timeline.Waiting)
	rest("behind", timeline.Completed)

	var got []notification
	want := []notification{{0, "behind", "正在等你同意。"}, {7, "behind", "回覆已完成。\na < b"}}
	for range want {
		select {
		case next := <-shown:
			got = append(got, next)
		case <-time.After(time.Minute):
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFloodWithNoBusBlocksNobody(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "")
	t.Setenv("XDG_RUNTIME_DIR", "")
	notifier := newNotifier(t, protocol.Notifications{Failed: true})
	for range 10_000 {
		notifier.Rested(access.House, timeline.Conversation{ID: "behind"}, timeline.Turn{Status: timeline.Failed}, nil)
	}
}
