package browser

import (
	"bytes"
	"errors"
	"fmt"
	"image/jpeg"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
)

// visitor calls the tools of a real browser in one conversation, and says yes to everything.
type visitor struct {
	*testing.T
	kit          *Kit
	conversation string
	// site serves the HTML that is in an address's query.
	site string
}

func (v visitor) prepare(name, arguments string) (timeline.Effect, func() (tool.Result, error), error) {
	tools, _ := v.kit.Tools(access.Account{ID: access.House})
	for _, one := range tools {
		if one.Name == "browser_"+name {
			around := tool.Surroundings{Conversation: v.conversation}
			effect, err := one.Foresee(tool.Surround(v.Context(), around), []byte(arguments))
			around.Foreseen = &effect
			return effect, func() (tool.Result, error) { return one.Run(tool.Surround(v.Context(), around), []byte(arguments)) }, err
		}
	}
	panic(name)
}

// call returns what the model would read.
func (v visitor) call(name, format string, values ...any) string {
	var result tool.Result
	_, run, err := v.prepare(name, fmt.Sprintf(format, values...))
	if err == nil {
		result, err = run()
	}
	if err != nil {
		return "failed: " + err.Error()
	}
	return result.Text
}

func (v visitor) address(html string) string { return v.site + "/?html=" + url.QueryEscape(html) }

func (v visitor) show(html string) string { return v.call("go", `{"url":%q}`, v.address(html)) }

func (v visitor) number(page, name string) int {
	found := regexp.MustCompile(`\[(\d+) \w+ "` + name + `"`).FindStringSubmatch(page)
	require.NotNil(v, found, page)
	number, _ := strconv.Atoi(found[1])
	return number
}

func (v visitor) click(page, name string) string {
	return v.call("click", `{"element":%d}`, v.number(page, name))
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func pages(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	switch r.URL.Path {
	case "/redirect":
		http.Redirect(w, r, r.FormValue("to"), http.StatusFound)
	case "/download":
		w.Header().Set("Content-Disposition", "attachment")
	case "/parley":
		w.Header().Set(protocol.OwnPageHeader, "1")
	case "/remember":
		http.SetCookie(w, &http.Cookie{Name: "kept", Value: "yes", MaxAge: 3600})
	case "/long":
		fmt.Fprint(w, strings.Repeat("<p>"+strings.Repeat("字", 999), 500))
	}
	fmt.Fprint(w, "<!doctype html>", r.FormValue("html"), r.PostFormValue("said"))
}

func TestRealBrowser(t *testing.T) {
	if installed() == "" {
		t.Skip("no browser is installed")
	}
	t.Setenv("HOME", t.TempDir())
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, "")
	}
	site := serve(t, pages)
	internet := proxyTo(t, site)
	settings := func() tool.Settings { return tool.Settings{AllowedHosts: []string{"localhost"}} }
	kit := New(Options{Folder: t.TempDir(), Settings: settings, Proxy: func(to *url.URL) (*url.URL, error) {
		switch to.Hostname() {
		case "127.0.0.1", "localhost":
			return nil, nil
		case publicHost:
			return internet, nil
		}
		// No failure, since what a browser asks for by itself depends on its version and its timers.
		t.Logf("the browser asked for %s, which no page names", to.Host)
		return nil, errors.New("tests stay on loopback")
	}})
	t.Cleanup(kit.Close)
	for _, test := range []struct {
		name string
		run  func(visitor)
	}{
		{"form", fillsInAForm}, {"other sites", staysOnApprovedSites}, {"changes", actsOnlyOnWhatWasApproved},
		{"dead ends", getsPastDeadEnds}, {"private sites", keepsPrivateSitesApart}, {"closing", outlivesItsBrowser},
		{"ids", readsAPageWhoseIDsAreTheScriptsNames},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(visitor{t, kit, "first", site}) })
	}
}

func fillsInAForm(v visitor) {
	assert.Contains(v, v.call("read", "{}"), "open one with browser_go")
	page := v.show(`<title>Shop</title><h1>Order</h1><p hidden>unseen</p><form method=post action=/><label>Note <input name=said value=old></label>
		<input type=password aria-label=Secret value=hunter2><select name=size><option>S<option>L</select><button>Send</button></form>
		<div style="height:3000px"></div><iframe srcdoc="<button onclick='this.innerText=event.isTrusted'>Framed</button>"></iframe>`)
	assert.Contains(v, page, "# Order\nNote [1 field \"Note\" holds \"old\"] [2 password \"Secret\" filled]")
	assert.NotContains(v, page[strings.Index(page, "\n"):], "unseen")
	assert.Contains(v, v.click(page, "Framed"), `button "true"`)
	assert.Contains(v, v.call("type", `{"element":3,"text":"L"}`), `select "size" holds "L"`)

	secret, _, err := v.prepare("type", `{"element":2,"text":"x"}`)
	require.NoError(v, err)
	assert.True(v, secret.Guarded)
	_, shoot, _ := v.prepare("screenshot", `{"screens":-1}`)
	shot, err := shoot()
	require.NoError(v, err)
	size, err := jpeg.DecodeConfig(bytes.NewReader(shot.Files[0].Data))
	require.NoError(v, err)
	assert.Equal(v, []int{width, height}, []int{size.Width, size.Height})

	assert.Contains(v, v.call("type", `{"element":1.0,"text":"\"兩杯\"');","submit":true}`), "\n\n\"兩杯\"');")
	assert.Contains(v, v.call("go", `{"url":"%s/long"}`, v.site), "Part 1 of 25")
	assert.Contains(v, v.call("read", `{"part":25}`), "past the limit")
	assert.Contains(v, v.call("click", `{"element":1}`), "no element with that number", "a number is never given out again")
}

func staysOnApprovedSites(v visitor) {
	var hits atomic.Int32
	other := serve(v.T, func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/favicon.ico" {
			hits.Add(1)
		}
	})
	page := v.show(strings.ReplaceAll(`<a href=OTHER>Link</a> <a href="/redirect?to=OTHER">Redirect</a> <a href=OTHER target=_blank rel=noreferrer>Blank</a>
		<button onclick="window.open('OTHER')">Popup</button><form method=post action=OTHER><button>Post</button></form>
		<a href="/?html=arrived" target=_blank>Near</a><img src=OTHER><iframe src=OTHER></iframe><link rel=prefetch href=OTHER/a>
		<script type=speculationrules>{"prefetch":[{"urls":["OTHER/b"]}],"prerender":[{"urls":["OTHER/c"]}]}</script>
		<script>new WebSocket("OTHER".replace("http", "ws"))</script>`, "OTHER", other))
	for _, name := range []string{"Link", "Redirect", "Blank", "Popup", "Post"} {
		assert.Regexp(v, other+`/.*To go there, use browser_go`, v.click(page, name), name)
	}
	assert.Regexp(v, "\n\narrived$", v.click(page, "Near"))
	assert.Zero(v, hits.Load())

	neighbour := v
	neighbour.conversation = "second"
	neighbour.call("go", `{"url":%q}`, other)
	defer v.kit.Release("second")
	assert.NotZero(v, hits.Swap(0))
	assert.Regexp(v, "(?s)was blocked.*all tried", v.show(reaching(other)))
	assert.Zero(v, hits.Load(), "a yes is for one conversation")
}

func actsOnlyOnWhatWasApproved(v visitor) {
	page := v.show(`<button id=b>Keep</button><button onclick="b.innerText='Delete'">Swap</button>
		<button onmouseover="this.innerText='Pay'">Hover</button><input name=Shifty onfocus="b.focus()">
		<p style="position:relative"><button>Under</button><span style="position:absolute;inset:0"></span>`)
	effect, run, err := v.prepare("click", fmt.Sprintf(`{"element":%d}`, v.number(page, "Keep")))
	require.NoError(v, err)
	assert.Equal(v, []string{`click: button "Keep"`, actScope + strings.TrimPrefix(v.site, "http://")}, []string{effect.Action, effect.Scope})
	v.click(page, "Swap")
	_, err = run()
	require.ErrorContains(v, err, "has changed")
	assert.Contains(v, v.click(page, "Hover"), "has changed")
	assert.Contains(v, v.click(page, "Under"), "covers")
	assert.Contains(v, v.call("type", `{"element":%d,"text":"x"}`, v.number(page, "Shifty")), "moved the focus")
}

func readsAPageWhoseIDsAreTheScriptsNames(v visitor) {
	page := v.show(`<p id=known>Known issues</p><p id=parley></p><button onclick="this.innerText='Pressed'">Press</button>`)
	assert.Contains(v, v.click(page, "Press"), `button "Pressed"`)
}

func getsPastDeadEnds(v visitor) {
	page := v.show(`<button onclick="out.innerText=confirm('Sure?')">Ask</button><p id=out></p><input type=file name=File><a href=mailto:a@example.com>Mail</a>
		<button onclick="fetch(window.URL.createObjectURL(new Blob(['made here']))).then(r => r.text()).then(t => this.innerText = t)">Blob</button>`)
	assert.Regexp(v, `(?s)"Sure\?".*\nfalse`, v.click(page, "Ask"))
	assert.Contains(v, v.call("click", `{"element":%d,"confirm":true}`, v.number(page, "Ask")), "\ntrue")
	assert.Contains(v, v.click(page, "Blob"), `button "made here"`)
	assert.Contains(v, v.click(page, "File"), "cannot be uploaded")
	assert.Contains(v, v.click(page, "Mail"), "failed: that element leads to mailto:")
	assert.Contains(v, v.call("go", `{"url":"%s/download"}`, v.site), "nothing is downloaded")
	assert.Contains(v, v.call("go", `{"url":"%s/parley"}`, v.site), "is Parley itself")
	selfSigned := httptest.NewTLSServer(nil)
	defer selfSigned.Close()
	assert.Contains(v, v.call("go", `{"url":%q}`, selfSigned.URL), "does not trust the site's certificate")
	gone := httptest.NewServer(nil)
	gone.Close()
	assert.Contains(v, v.call("go", `{"url":%q}`, gone.URL), "the site was not reached")
}

func outlivesItsBrowser(v visitor) {
	v.site = strings.Replace(v.site, "127.0.0.1", "localhost", 1) // an allowed host, which has the profile's cookies
	v.call("go", `{"url":"%s/remember"}`, v.site)
	first := v.kit.find(access.House, v.conversation)
	byHand := make(chan struct{}, 9)
	signIn := serve(v.T, func(http.ResponseWriter, *http.Request) { byHand <- struct{}{} })
	signIn = strings.Replace(signIn, "127.0.0.1", "localhost", 1)
	first.change(func(s *state) { s.sites = append(s.sites, strings.TrimPrefix(signIn, "http://")) }) // since it is a private one
	require.NoError(v, send(v.Context(), first.chrome.session, target.CreateTarget, target.CreateTargetParams{URL: signIn}))
	<-byHand // a tab that the user opens is not held back
	first.chrome.close()
	assert.Contains(v, v.call("read", "{}"), "has been closed")
	assert.Contains(v, v.show("<script>document.write(document.cookie)</script>"), "kept=yes")

	second := v.kit.find(access.House, v.conversation)
	_, err := cdp.Call(v.Context(), second.chrome.session, target.CloseTarget, target.CloseTargetParams{TargetID: second.session.TargetID})
	require.NoError(v, err)
	<-second.life.Done()

	v.show("idle")
	third := v.kit.find(access.House, v.conversation)
	third.idle.Reset(0)
	select {
	case <-third.chrome.life.Done():
	case <-time.After(time.Minute):
		v.Fatal("the browser outlived its last tab")
	}
}
