//go:build linux && windowtest

package windowtest_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"parley/internal/fault"
	"parley/internal/windowtest"
)

// forbiddenServer fails the test on any request.
func forbiddenServer(t *testing.T) (quotedURL string) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the page requested %s", r.URL)
	}))
	t.Cleanup(server.Close)
	return windowtest.Quote(server.URL + "/leak")
}

func TestContentPolicyIsInForce(t *testing.T) {
	p := setUp(t, "")
	window, remote := p.open(), forbiddenServer(t)
	must(t, window.Eval(`(() => {
		window.blocked = [];
		addEventListener("securitypolicyviolation", event => blocked.push(event.effectiveDirective));
		document.body.append(Object.assign(document.createElement("script"), {textContent: "window.hit = true"}));
		document.body.insertAdjacentHTML("beforeend", '<img src=`+remote+` onerror="window.hit = true">');
		fetch(`+remote+`).catch(() => {});
	})()`, nil))

	for _, directive := range []string{"script-src-elem", "script-src-attr", "img-src", "connect-src"} {
		must(t, window.Await("blocked.includes("+windowtest.Quote(directive)+")"))
	}
	if value[bool](t, window, "Boolean(window.hit)") {
		t.Error("an inline script ran")
	}
}

func TestWebviewNeverNavigates(t *testing.T) {
	p := setUp(t, "")
	window, remote := p.open(), forbiddenServer(t)
	must(t, window.Eval("window.isFirstPage = true", nil))
	for _, attempt := range []string{
		"location.href = " + remote,
		`location.href = "/elsewhere.html"`,
		`Object.assign(document.createElement("a"), {href: ` + remote + `, target: "_blank"}).click()`,
	} {
		must(t, window.Eval("("+attempt+", new Promise(done => setTimeout(done, 300)))", nil))
	}
	if !value[bool](t, window, "Boolean(window.isFirstPage)") || len(p.desktop.Windows()) != 1 {
		t.Error("the webview left its page")
	}
}

func TestOnlyWebAndMailLinksReachTheSystem(t *testing.T) {
	p := setUp(t, "")
	opener := "#!/bin/sh\nprintf '%s\\n' \"$@\" >> \"$HOME/opened\"\n"
	must(t, os.WriteFile(filepath.Join(p.Home, "xdg-open"), []byte(opener), 0o700))
	p.Setenv("PATH=" + p.Home)
	window := p.open()

	var refusal fault.Error
	message := value[string](t, window, `go.main.Window.OpenLink("file:///tmp/x.desktop").catch(error => error.message)`)
	if json.Unmarshal([]byte(message), &refusal) != nil || refusal.Code != fault.BadLink {
		t.Errorf("the page got %q, want a bad_link fault as JSON", message)
	}
	const link = "https://example.com/wiki/Go_(game)"
	must(t, window.Eval("go.main.Window.OpenLink("+windowtest.Quote(link)+")", nil))
	opened := filepath.Join(p.Home, "opened")
	p.eventually("the link to open", fileHolds(opened, link))
	if fileHolds(opened, "file:")() {
		t.Error("a file link reached the opener")
	}
}

func TestStoredFilesAreOwnerOnly(t *testing.T) {
	p := setUp(t, "An answer")
	window := p.openConnected()
	must(t, window.Eval(`(localStorage.setItem("key", "value"), go.main.Window.SavePreferences("{}"))`, nil))
	must(t, window.Close())

	// These belong to the system's libraries, and hold nothing of Parley's.
	shared := []string{"fontconfig", "mesa_shader_cache", "mesa_shader_cache_db", "gstreamer-1.0", "dconf"}
	for _, base := range []string{"data", "config", "state", "cache"} {
		entries, err := os.ReadDir(filepath.Join(p.Home, base))
		must(t, err)
		for _, entry := range entries {
			info, err := entry.Info()
			must(t, err)
			if info.Mode()&0o077 != 0 && !slices.Contains(shared, entry.Name()) {
				t.Errorf("%s/%s has mode %v", base, entry.Name(), info.Mode())
			}
		}
	}
}
