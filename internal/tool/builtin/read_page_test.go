package builtin

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"parley/internal/tool"
)

var pageAddress = &url.URL{Scheme: "https", Host: "example.com", Path: "/docs/page"}

func TestReadPage(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a refused server was reached") }))
	defer other.Close()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved":
			http.SetCookie(w, &http.Cookie{Name: "a", Value: "b"})
			http.Redirect(w, r, "/echo?"+r.URL.RawQuery, http.StatusFound)
		case "/echo":
			_, _ = io.WriteString(w, r.FormValue("q")+r.Header.Get("Cookie")+r.Referer())
		case "/away":
			http.Redirect(w, r, other.URL, http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/huge":
			_, _ = w.Write(make([]byte, maxPageBytes+1))
		default:
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	kit := newKit(t, &tool.Settings{AllowedHosts: []string{site.Listener.Addr().String()}})
	if result, err := run(t, kit, tool.ReadPage, pageArguments{site.URL + "/moved?q=台北 天氣"}); err != nil || result.Text != "台北 天氣" {
		t.Errorf("got %q, %v", result.Text, err)
	}
	for address, want := range map[string]string{
		other.URL: "Settings → Tools", site.URL + "/away": "Settings → Tools", site.URL + "/loop": "redirects",
		site.URL + "/huge": "10 MB", site.URL + "/gone": "404", "file:///notes.txt": "http://",
		strings.Replace(site.URL, "//", "//a:b@", 1): "password",
	} {
		_, err := run(t, kit, tool.ReadPage, pageArguments{address})
		wantError(t, err, want)
	}
}

func TestPagesBecomeReadable(t *testing.T) {
	for _, c := range []struct{ kind, content, want string }{
		{"text/html", `<title>T</title><nav>menu</nav><script>x()</script><h1>Hi</h1><a href="next">on</a>`,
			"Title: T\nAddress: https://example.com/docs/page\n\n# Hi\n\n[on](https://example.com/docs/next)"},
		{"text/html", "<meta charset=big5><p>\xa4\xa4\xa4\xe5", "中文"},
		{"text/html", "<table><tr><th>a<th>b<tr><td>1<td>2</table>", "| 1 | 2 |"},
		{"text/html", "<table><tr><td colspan=999999999 rowspan=999999999>wide</table>", "wide"},
		{"text/html", strings.Repeat("*_[`", 50_000), "*_[`*_[`"},
		{"text/html", "<script>app()</script>", "which are not run."},
		{"application/json", strings.Repeat(" ", 2000) + `"中文"`, `"中文"`},
		{"text/plain", "\xff\xfeh\x00i\x00", "hi"},
	} {
		if result, err := present(t.Context(), []byte(c.content), c.kind, pageAddress); err != nil || !strings.HasSuffix(result.Text, c.want) {
			t.Errorf("%.60q: got %q, %v", c.content, result.Text, err)
		}
	}
	if result, err := present(t.Context(), []byte("\x89PNG\r\n\x1a\n"), "", pageAddress); err != nil || len(result.Files) != 1 || result.Files[0].MIME != "image/png" {
		t.Errorf("a picture: %+v, %v", result, err)
	}
	_, err := present(t.Context(), []byte("%PDF-1.7"), "application/pdf", pageAddress)
	wantError(t, err, "application/pdf")
}

func FuzzReadable(f *testing.F) {
	f.Add("<base href=/a><ul><li><blockquote><table><tr><td rowspan=3><a href=x>y</a>")
	f.Fuzz(func(t *testing.T, page string) {
		if text, _ := readable(t.Context(), page, pageAddress); len(text) > 20<<20 {
			t.Errorf("%d bytes became %d", len(page), len(text))
		}
	})
}
