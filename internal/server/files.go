package server

import (
	"net/http"
	"time"
)

// files streams an owner's files. They come from tools and models, so none is ever run as a page.
func (s *Server) files(owner string) http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /files/{conversation}/{id}", func(w http.ResponseWriter, r *http.Request) {
		file, err := s.backend.OpenFile(r.Context(), owner, r.PathValue("conversation"), r.PathValue("id"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer file.Close()
		w.Header().Set("Content-Security-Policy", "default-src 'none'; sandbox")
		w.Header().Set("Content-Disposition", "attachment")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		http.ServeContent(w, r, "", time.Time{}, file)
	})
	return routes
}
