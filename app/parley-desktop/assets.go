package main

import (
	"fmt"
	"html"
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
		changes := []string{preferencesTag, preferencesTag + html.EscapeString(saved.text())}
		if home == mainForm.page {
			// A script that is not async would hold up the outline's paint.
			changes = append(changes, "<html ", "<html "+outlineAttributes(saved), "<script ", "<script async ")
		}
		_, _ = strings.NewReplacer(changes...).WriteString(w, string(page))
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

// outlineAttributes tell the page what it must know to paint its outline before any script runs.
func outlineAttributes(saved *preferences) string {
	attributes, chosen := `data-theme="light" `, decodeObject(saved.text())
	if saved.dark(systemIsDark) {
		attributes = `data-theme="dark" `
	}
	if chosen["sidebar"] != false {
		attributes += "data-sidebar "
	}
	if zoom, set := chosen["zoom"].(float64); set {
		attributes += fmt.Sprintf(`style="font-size: %.0f%%" `, zoom)
	}
	return attributes
}
