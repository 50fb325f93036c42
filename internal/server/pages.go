package server

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"parley/frontend"
	"parley/internal/server/page"
)

// packable has the types that are worth compressing, which the system's own table sometimes gets wrong.
var packable = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml", ".json": "application/json", ".webmanifest": "application/manifest+json", ".wasm": "application/wasm", ".ttf": "font/ttf",
}

// asset is a file of the view. It is compressed when it is first asked for.
type asset struct {
	tag    string
	packed []byte
}

// Pages serves the built view under its content policy.
func Pages(files fs.FS) http.Handler {
	var assets sync.Map
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
		content, err := fs.ReadFile(files, name)
		if err != nil || !isPage(r) {
			page.Page{Kind: page.NotFound}.Write(w, r, http.StatusNotFound)
			return
		}
		prepared, _ := assets.LoadOrStore(name, sync.OnceValue(func() asset { return prepare(name, files) }))
		a, header := prepared.(func() asset)(), w.Header()
		header.Set("Content-Security-Policy", frontend.ContentPolicy)
		header.Set("Content-Type", cmp.Or(packable[path.Ext(name)], mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
		header.Set("Vary", "Accept-Encoding")
		header.Set("Cache-Control", "private, no-cache")
		if strings.HasPrefix(name, "assets/") { // whose names change with their contents
			header.Set("Cache-Control", "private, max-age=31536000, immutable")
		}
		if a.packed != nil && takesGzip(r) {
			content, a.tag = a.packed, a.tag+"-gzip"
			header.Set("Content-Encoding", "gzip")
		}
		header.Set("ETag", strconv.Quote(a.tag))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	})
}

func prepare(name string, files fs.FS) asset {
	content, _ := fs.ReadFile(files, name) // which has just worked
	sum := sha256.Sum256(content)
	a := asset{tag: fmt.Sprintf("%x", sum[:12])}
	if packable[path.Ext(name)] != "" {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(content) // to memory
		_ = packer.Close()
		a.packed = packed.Bytes()
	}
	return a
}

func takesGzip(r *http.Request) bool {
	return slices.ContainsFunc(strings.Split(r.Header.Get("Accept-Encoding"), ","), func(offer string) bool {
		name, weight, weighed := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		return name == "gzip" && (!weighed || strings.Trim(weight, "0.") != "")
	})
}

// DevPages serves the view from Vite's development server.
func DevPages(vite *url.URL) http.Handler {
	proxy := httputil.NewSingleHostReverseProxy(vite)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Del("Cache-Control") // Vite sets its own
		proxy.ServeHTTP(w, r)
	})
}
