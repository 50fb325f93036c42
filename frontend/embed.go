// Package frontend embeds the built view.
package frontend

import (
	"embed"
	"io/fs"
)

// The committed dist/.gitkeep lets this compile before the view is built.
//
//go:embed all:dist
var dist embed.FS

// ContentPolicy is the Content-Security-Policy of every page: no inline
// script, and no request to any other origin. KaTeX and Mermaid need inline styles.
const ContentPolicy = "default-src 'none'; script-src 'self'; worker-src 'self'; connect-src 'self'; " +
	"style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Files returns the built view, with index.html at its root.
func Files() fs.FS {
	files, err := fs.Sub(dist, "dist")
	if err != nil {
		panic(err)
	}
	return files
}
