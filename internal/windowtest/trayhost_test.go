//go:build linux && windowtest

package windowtest_test

import (
	"cmp"
	"sync"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"
)

const watcherName, menuInterface = "org.kde.StatusNotifierWatcher", "com.canonical.dbusmenu"

// trayHost stands where a desktop's panel would.
type trayHost struct {
	*parley
	bus *dbus.Conn

	mu   sync.Mutex
	item string
}

type menuItem struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

func (p *parley) startTrayHost() *trayHost {
	host := &trayHost{parley: p, bus: p.startBus()}
	must(p.t, host.bus.ExportMethodTable(map[string]any{
		"RegisterStatusNotifierItem": func(sender dbus.Sender, _ string) *dbus.Error {
			host.mu.Lock()
			defer host.mu.Unlock()
			host.item = string(sender)
			return nil
		},
	}, "/StatusNotifierWatcher", watcherName))
	_, err := prop.Export(host.bus, "/StatusNotifierWatcher", prop.Map{watcherName: {"IsStatusNotifierHostRegistered": {Value: true}}})
	must(p.t, err)
	_, err = host.bus.RequestName(watcherName, 0)
	must(p.t, err)
	return host
}

func (h *trayHost) object(path dbus.ObjectPath) dbus.BusObject {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.bus.Object(cmp.Or(h.item, "org.kde.NoItemYet"), "/StatusNotifierItem"+path)
}

// menu returns the visible items by their labels.
func (h *trayHost) menu() map[string]int32 {
	var revision uint32
	var root menuItem
	_ = h.object("/menu").Call(menuInterface+".GetLayout", 0, int32(0), int32(1), []string{}).Store(&revision, &root)
	items := map[string]int32{}
	for _, child := range root.Children {
		var item menuItem
		must(h.t, child.Store(&item))
		if label, has := item.Properties["label"].Value().(string); has && item.Properties["visible"].Value() != false {
			items[label] = item.ID
		}
	}
	return items
}

func (h *trayHost) await(label string) (id int32) {
	h.t.Helper()
	h.eventually("the tray to offer "+label, func() bool {
		id = h.menu()[label]
		return id != 0
	})
	return id
}

func (h *trayHost) choose(label string) {
	h.t.Helper()
	id := h.await(label)
	// No answer is asked for, since the program may be gone before it gives one.
	must(h.t, h.object("/menu").Call(menuInterface+".Event", dbus.FlagNoReplyExpected, id, "clicked", dbus.MakeVariant(""), uint32(0)).Err)
}

// icon returns the pixels of the icon.
func (h *trayHost) icon() []byte {
	var images []struct {
		Width, Height int32
		Pixels        []byte
	}
	must(h.t, h.object("").StoreProperty("org.kde.StatusNotifierItem.IconPixmap", &images))
	return images[0].Pixels
}
