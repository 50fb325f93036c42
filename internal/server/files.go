package server

import (
	"net/http"
	"os"
	"time"
)

// files streams an owner's files. They come from anywhere, so none is ever run as a page.
func (s *Server) files(owner string) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /files/{conversation}/{id}", serveFile(func(r *http.Request) (*os.File, error) {
		return s.backend.OpenFile(r.Context(), owner, r.PathValue("conversation"), r.PathValue("id"))
	}))
	routes.Handle("GET /files/attachments/{id}/{part}", serveFile(func(r *http.Request) (*os.File, error) {
		return s.backend.OpenAttachment(r.Context(), owner, r.PathValue("id"), r.PathValue("part"))
	}))
	routes.HandleFunc("PUT /files/attachments/{id}", func(w http.ResponseWriter, r *http.Request) {
		interrupt := func() { _ = http.NewResponseController(w).SetReadDeadline(time.Now()) }
		// The file's chip has the cause.
		if s.backend.ReceiveAttachment(owner, r.PathValue("id"), r.Body, interrupt) != nil {
			w.WriteHeader(http.StatusConflict)
		}
	})
	routes.Handle("PUT /files/histories/{id}", s.forAdmins(owner, func(w http.ResponseWriter, r *http.Request) {
		if err := s.backend.Importer.Receive(owner, r.PathValue("id"), r.Body); err != nil {
			refuse(w, err)
		}
	}))
	s.routeKeeping(routes, owner)
	return routes
}

func (s *Server) forAdmins(account string, serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := s.backend.Admin(account); err != nil {
			refuseWith(w, http.StatusForbidden, err)
			return
		}
		serve(w, r)
	}
}

func serveFile(open func(*http.Request) (*os.File, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		file, err := open(r)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer file.Close()
		neverAPage(w)
		http.ServeContent(w, r, "", time.Time{}, file)
	}
}

func neverAPage(w http.ResponseWriter) {
	w.Header().Set("Content-Security-Policy", "default-src 'none'; sandbox")
	w.Header().Set("Content-Disposition", "attachment")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
}
