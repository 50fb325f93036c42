//go:build linux && windowtest

package windowtest_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"parley/internal/provider/providertest"
)

const dunstInterface = "org.dunstproject.cmd0"

// dunst is a real notification server, in the screen's top left corner.
type dunst struct {
	*parley
	dbus.BusObject
}

func (p *parley) startDunst() dunst {
	bus, config := p.startBus(), filepath.Join(p.Home, "dunstrc")
	must(p.t, os.WriteFile(config, []byte("[global]\norigin=top-left\noffset=0x0\nmarkup=full\n"+
		"mouse_left_click=do_action,close_current\n[urgency_normal]\ntimeout=0\n"), 0o600))
	p.desktop.Admit(p.Sandbox)
	_, err := p.Start(p.Command("dunst", "-config", config))
	must(p.t, err)
	server := dunst{p, bus.Object("org.freedesktop.Notifications", "/org/freedesktop/Notifications")}
	p.eventually("dunst", func() bool { return server.Call(dunstInterface+".Ping", 0).Err == nil })
	// The runtime that is up knows of neither the bus nor the display.
	p.run("quit")
	return server
}

func (d dunst) awaitOne() {
	d.t.Helper()
	d.eventually("a notification", func() bool {
		var count uint32
		return d.StoreProperty(dunstInterface+".displayedLength", &count) == nil && count > 0
	})
}

// expect dismisses notifications until the wanted one has come, and returns all that there have been.
func (d dunst) expect(want string) (seen []string) {
	d.t.Helper()
	d.eventually("the notification "+want, func() bool {
		var history []map[string]dbus.Variant
		must(d.t, d.Call(dunstInterface+".NotificationCloseAll", 0).Err)
		must(d.t, d.Call(dunstInterface+".NotificationListHistory", 0).Store(&history))
		seen = nil
		for _, entry := range history {
			seen = append(seen, entry["summary"].Value().(string)+": "+entry["body"].Value().(string))
		}
		return slices.Contains(seen, want)
	})
	return seen
}

func TestNotificationsNeedNoWindow(t *testing.T) {
	p := setUpWith(t, func(e *providertest.Exchange) {
		switch body := string(e.Request.Body); {
		case strings.Contains(body, "Fail now"):
			e.Fail(http.StatusBadRequest, "no")
		case strings.Contains(body, "Look it up"):
			askToReadAPage(e)
		default:
			e.Text("<b>R&D</b>")
			e.Finish()
		}
	})
	server := p.startDunst()
	p.run("ask", "--detach", "a <i> b")
	server.expect("a <i> b: The reply is ready.\n&lt;b&gt;R&amp;D&lt;/b&gt;")
	p.run("ask", "--detach", "Fail now")
	server.expect("Fail now: The reply failed. Open the conversation to see why.")
	if len(p.processesNamed("parley-desktop")) > 0 {
		t.Error("a dismissal opened the window")
	}

	p.startWaiting("Look it up")
	server.awaitOne()
	p.eventually("a click to open the window", func() bool {
		must(t, p.desktop.ClickAt(20, 20))
		return len(p.processesNamed("parley-desktop")) > 0
	})
	server.expect("Look it up: Waiting for your approval.\nread_page")
	p.eventually("the window", func() bool { return len(p.desktop.Windows()) == 1 })
	var waiting []struct{ Conversation string }
	if must(t, json.Unmarshal([]byte(p.run("approvals", "--json")), &waiting)); len(waiting) != 1 {
		t.Errorf("after the click, the approvals are %v", waiting)
	}
}

func TestOnlyAConversationOutOfSightNotifies(t *testing.T) {
	p := setUp(t, "An answer")
	server := p.startDunst()
	window := p.open()
	p.send(window, "First")
	must(t, window.Await(shows(`[data-status="completed"]`, "An answer")))
	// By its second turn the conversation is in front, however quick the first was.
	p.run("ask", "--detach", "Marker")
	before := server.expect("Marker: The reply is ready.\nAn answer")
	p.send(window, "In front")
	must(t, window.Await(`document.querySelectorAll('[data-status="completed"]').length === 2`))
	p.run("ask", "--detach", "Elsewhere")
	server.awaitOne()
	p.eventually("a click to open the conversation", func() bool {
		must(t, p.desktop.ClickAt(20, 20))
		return value[bool](t, window, shows(`[data-kind="user"]`, "Elsewhere"))
	})
	if after := server.expect("Elsewhere: The reply is ready.\nAn answer"); len(after) != len(before)+1 {
		t.Errorf("the notifications went from %q to %q", before, after)
	}
}
