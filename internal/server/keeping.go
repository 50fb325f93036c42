package server

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"

	"parley/internal/fault"
	"parley/internal/protocol"
)

func (s *Server) routeKeeping(routes *http.ServeMux, owner string) {
	routes.Handle("GET /files/exports/{id}/{format}", serveStream(func(r *http.Request, to io.Writer) error {
		return s.backend.Library(owner).Write(r.Context(), to, r.PathValue("id"), protocol.ExportFormat(r.PathValue("format")), r.URL.Query().Get("language"))
	}))
	routes.Handle("GET /files/exports/{id}/shared/{item}/{index}", serveStream(func(r *http.Request, to io.Writer) error {
		return s.backend.Shares.WriteFile(r.Context(), to, owner, r.PathValue("id"), r.PathValue("item"), r.PathValue("index"))
	}))
	routes.Handle("GET /files/backup", s.forAdmins(owner, serveStream(func(r *http.Request, to io.Writer) error {
		return s.backend.Backups.Write(r.Context(), to)
	})))
	routes.Handle("PUT /files/backups/{id}", s.forAdmins(owner, func(w http.ResponseWriter, r *http.Request) {
		// The sender is still sending, and would see a broken connection in place of the fault.
		_ = http.NewResponseController(w).EnableFullDuplex()
		if err := s.backend.Backups.Receive(r.Context(), r.PathValue("id"), r.Body); err != nil {
			refuse(w, err)
			_ = http.NewResponseController(w).Flush()
			_, _ = io.Copy(io.Discard, r.Body)
		}
	}))
}

// serveStream sends a file as it is made. A failure after the first byte breaks the connection, so that no client takes a part for the whole.
func serveStream(write func(*http.Request, io.Writer) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		neverAPage(w)
		w.Header().Set("Content-Type", "application/octet-stream")
		body := &begun{Writer: w}
		if err := write(r, body); err != nil && !body.begun {
			refuse(w, err)
		} else if err != nil {
			slog.Warn("send a file", "error", err)
			panic(http.ErrAbortHandler)
		}
	}
}

type begun struct {
	io.Writer
	begun bool
}

func (b *begun) Write(part []byte) (int, error) {
	b.begun = true
	return b.Writer.Write(part)
}

func refuse(w http.ResponseWriter, err error) { refuseWith(w, http.StatusConflict, err) }

func refuseWith(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(fault.From(err))
}
