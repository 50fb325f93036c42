package main

import (
	"errors"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"parley/frontend"
	"parley/internal/fault"
	"parley/internal/paths"
)

func TestGraphicsAreSafeUnlessTheUserChooses(t *testing.T) {
	const variable, unset = "WEBKIT_DISABLE_DMABUF_RENDERER", "unset"
	for _, c := range []struct {
		gpu, before, after string
		policy             linux.WebviewGpuPolicy
	}{
		{"", unset, "1", linux.WebviewGpuPolicyNever},
		{"", "0", "0", linux.WebviewGpuPolicyNever},
		{"1", unset, "", linux.WebviewGpuPolicyAlways},
	} {
		t.Setenv("PARLEY_GPU", c.gpu)
		t.Setenv(variable, c.before)
		if c.before == unset {
			os.Unsetenv(variable)
		}
		if err := setGraphicsDefaults(); err != nil {
			t.Fatal(err)
		}
		window := newWindow(paths.Paths{Config: t.TempDir(), State: t.TempDir()}, mainForm)
		if policy := appOptions(window, nil, nil).Linux.WebviewGpuPolicy; policy != c.policy || os.Getenv(variable) != c.after {
			t.Errorf("%+v: the policy is %v and the variable %q", c, policy, os.Getenv(variable))
		}
	}
}

func TestOnlyMacOSHasMenus(t *testing.T) {
	if items := menuFor("darwin").Items; len(items) != 3 || items[0].Role != menu.AppMenuRole || items[1].Role != menu.EditMenuRole {
		t.Errorf("macOS has %+v", items)
	}
	if menuFor("linux") != nil || menuFor("windows") != nil {
		t.Error("another system has a menu bar")
	}
}

func TestErrorsReachThePageWithoutTheirCause(t *testing.T) {
	err := fault.New(fault.BadKey, "Replace it.").With("provider", "Mock").Because(errors.New("secret"))
	if got, want := formatError(err), `{"code":"bad_key","message":"Replace it.","values":{"provider":"Mock"}}`; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFailedCallsAreLoggedWithoutArguments(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	discreetLogger{}.Error(`process message error: C{"name":"client.Providers.Add","args":[{"key":"secret"}]} -> bad`)
	if got := logged.String(); strings.Contains(got, "secret") || !strings.Contains(got, "Providers.Add") {
		t.Errorf("logged %q", got)
	}
}

func TestPageHasPolicyAndEscapedPreferences(t *testing.T) {
	view := fstest.MapFS{"index.html": {Data: []byte(`<meta name="parley-preferences" content="" />`)}}
	handler := assetOptions(view, "index.html", &preferences{content: `{"a":"><b>"}`}, nil).Middleware(http.NotFoundHandler())
	for path, want := range map[string]string{
		"/":          `<meta name="parley-preferences" content="{&#34;a&#34;:&#34;&gt;&lt;b&gt;&#34;}" />`,
		"/worker.js": "404 page not found\n",
	} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		if response.Body.String() != want || response.Header().Get("Content-Security-Policy") != frontend.ContentPolicy {
			t.Errorf("%s: got %q with %v", path, response.Body, response.Header())
		}
	}
}

func TestOutlineFollowsPreferences(t *testing.T) {
	view := fstest.MapFS{"index.html": {Data: []byte(`<html lang="en"><script src="a.js">`)}}
	for saved, want := range map[string]string{
		`{"theme":"dark","zoom":125}`:                     `<html data-theme="dark" data-sidebar style="font-size: 125%" lang="en"><script async src="a.js">`,
		`{"theme":"light","sidebar":false,"zoom":"\"><"}`: `<html data-theme="light" lang="en"><script async src="a.js">`,
	} {
		response := httptest.NewRecorder()
		assetOptions(view, "index.html", &preferences{content: saved}, nil).Middleware(nil).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/", nil))
		if got := response.Body.String(); got != want {
			t.Errorf("%s: got %s", saved, got)
		}
	}
}
