//go:build linux && windowtest

package windowtest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"

	"parley/internal/windowtest"
)

const prefersDark = `matchMedia("(prefers-color-scheme: dark)").matches`

func TestPageFollowsSystemLanguage(t *testing.T) {
	p := setUp(t, "")
	p.Setenv("LANG=zh_TW.UTF-8")
	window := p.open()
	if language := value[string](t, window, "navigator.language"); language != "zh-TW" {
		t.Errorf("navigator.language is %q", language)
	}
	must(t, window.Await(`document.documentElement.lang.startsWith("zh")`))
}

func TestPageFollowsDarkTheme(t *testing.T) {
	p := setUp(t, "")
	p.Setenv("GTK_THEME=Adwaita:dark")
	must(t, p.open().Await(prefersDark))
}

// GTK draws a select's list, and the page's media query tells which theme GTK has.
func TestToolkitFollowsTheChosenTheme(t *testing.T) {
	window := setUp(t, "").open()
	for _, step := range [][2]string{{"dark", prefersDark}, {"system", "!" + prefersDark}} {
		must(t, window.Eval("go.main.Window.SavePreferences("+windowtest.Quote(`{"theme":"`+step[0]+`"}`)+")", nil))
		must(t, window.Await(step[1]))
	}
}

func TestPageFollowsDesktopDarkMode(t *testing.T) {
	const path, settings, dark, light = "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings", uint32(1), uint32(2)
	p := setUp(t, "")
	bus := p.startBus()
	must(t, bus.ExportMethodTable(map[string]any{
		// The portal's Read wraps its value twice.
		"Read": func(_, _ string) (dbus.Variant, *dbus.Error) { return dbus.MakeVariant(dbus.MakeVariant(dark)), nil },
	}, path, settings))
	_, err := bus.RequestName("org.freedesktop.portal.Desktop", 0)
	must(t, err)

	window := p.open()
	must(t, window.Await(prefersDark+` && document.documentElement.dataset.theme === "dark"`))
	must(t, bus.Emit(path, settings+".SettingChanged", "org.freedesktop.appearance", "color-scheme", dbus.MakeVariant(light)))
	must(t, window.Await("!"+prefersDark+` && document.documentElement.dataset.theme !== "dark"`))
}

// startBus gives the sandbox a session bus that can start no service.
func (p *parley) startBus() (bus *dbus.Conn) {
	address, config := "unix:path="+filepath.Join(p.Home, "bus"), filepath.Join(p.Home, "bus.conf")
	must(p.t, os.WriteFile(config, []byte(`<busconfig><listen>`+address+`</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600))
	_, err := p.Start(p.Command("dbus-daemon", "--nofork", "--config-file", config))
	must(p.t, err)
	p.eventually("the bus", func() bool {
		bus, err = dbus.Connect(address)
		return err == nil
	})
	p.t.Cleanup(func() { bus.Close() })
	p.Setenv("DBUS_SESSION_BUS_ADDRESS=" + address)
	return bus
}

func TestPreferencesAreInThePageFromTheStart(t *testing.T) {
	const preferences = `{"theme":"dark","note":"\"><script>&amp;繁體"}`
	p := setUp(t, "")
	window := p.open()
	must(t, window.Eval("go.main.Window.SavePreferences("+windowtest.Quote(preferences)+")", nil))
	window.Kill()

	window = p.open()
	if got := value[string](t, window, windowtest.Element(`meta[name="parley-preferences"]`)+".content"); got != preferences {
		t.Errorf("the page got %s", got)
	}
	must(t, window.Await(`document.documentElement.dataset.theme === "dark"`))
}
