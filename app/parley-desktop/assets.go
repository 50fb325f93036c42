package main

import (
	"html"
	"io"
	"io/fs"
	"net/http"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/options/assetserver"

	"parley/frontend"
)

const preferencesTag = `<meta name="parley-preferences" content="`

// assetOptions serves the view and the conversations' stored files under the content policy. The preferences
// are written into the home page, so that its first paint has the right theme and language.
func assetOptions(view fs.FS, home string, saved *preferences, stored http.Handler) *assetserver.Options {
	serveIndex := func(w http.ResponseWriter) {
		page, err := fs.ReadFile(view, home)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, strings.Replace(string(page), preferencesTag+`"`, preferencesTag+html.EscapeString(saved.text())+`"`, 1))
	}
	return &assetserver.Options{
		Assets: view,
		Middleware: func(files http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Security-Policy", frontend.ContentPolicy)
				if r.URL.Path == "/" || r.URL.Path == "/index.html" {
					serveIndex(w)
				} else if strings.HasPrefix(r.URL.Path, "/files/") {
					stored.ServeHTTP(w, r)
				} else {
					files.ServeHTTP(w, r)
				}
			})
		},
	}
}
