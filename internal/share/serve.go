package share

import (
	"bufio"
	"errors"
	"fmt"
	"log/slog"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"parley/internal/access"
	"parley/internal/export"
	"parley/internal/fault"
	"parley/internal/store"
	"parley/internal/timeline"
)

const (
	pagePolicy = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	filePolicy = "default-src 'none'; frame-ancestors 'none'; sandbox"
)

// visit is a request that may have its page.
type visit struct {
	view
	w       http.ResponseWriter
	r       *http.Request
	allowed func() bool
}

// Handler serves everything below Prefix. visitor returns who is signed in, or the zero account.
func (p *Pages) Handler(visitor func(*http.Request) access.Account) http.Handler {
	guard := func(serve func(visit) error) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			who := visitor(r)
			share, err := p.admit(r, who)
			if fault.Is(err, fault.NotFound) && !who.Active() {
				// The same for a page that is private as for one that is not there.
				http.Redirect(w, r, "/sign-in?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
				return
			}
			v := visit{w: w, r: r, allowed: func() bool {
				now, err := p.admit(r, p.People.Get(who.ID))
				return err == nil && (now.Reasoning || !share.Reasoning) && (now.Tools || !share.Tools)
			}}
			if err == nil {
				v.view, err = p.view(r.Context(), share)
			}
			if err == nil {
				err = serve(v)
			}
			if err != nil {
				refuse(w, r, err)
			}
		}
	}
	routes := http.NewServeMux()
	routes.Handle("GET "+Prefix+"{token}", guard(visit.page))
	routes.Handle("GET "+Prefix+"{token}/{item}/{index}", guard(visit.file))
	routes.HandleFunc("GET "+Prefix, func(w http.ResponseWriter, r *http.Request) { refuse(w, r, store.ErrNoShare) })
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Cache-Control": "no-store", "Content-Security-Policy": pagePolicy, "Referrer-Policy": "no-referrer",
			"X-Robots-Tag": "noindex, nofollow, noarchive", "X-Content-Type-Options": "nosniff", "Cross-Origin-Resource-Policy": "same-origin",
		} {
			w.Header().Set(name, value)
		}
		routes.ServeHTTP(w, r)
	})
}

func (p *Pages) admit(r *http.Request, who access.Account) (store.Share, error) {
	share, err := p.Store.ShareAt(r.Context(), r.PathValue("token"))
	if err == nil && (!p.People.Get(share.Owner).Active() || !share.Public && !who.IsAdmin() && who.ID != share.Owner) {
		return store.Share{}, store.ErrNoShare
	}
	return share, err
}

// send writes an answer in its turn. A failure after the first byte breaks the connection, so that no reader takes a part for the whole.
func (v visit) send(held int, write func(*bufio.Writer) error) error {
	to, err := v.readers.admit(v.w, v.r, held, v.allowed)
	if err != nil {
		return err
	}
	defer to.leave()
	out := bufio.NewWriterSize(to, pieceSize)
	if err = write(out); err == nil {
		err = out.Flush()
	}
	if err != nil && to.begun {
		panic(http.ErrAbortHandler)
	}
	return err
}

func (v visit) page() error {
	return v.send(0, func(to *bufio.Writer) error {
		path, from := Prefix+v.Token, v.r.URL.Query().Get("from")
		shown, err := v.part(v.r.Context(), from)
		if err != nil {
			return err
		}
		shared := &export.Shared{Files: v.listing(func(f file, item timeline.Cursor, index int) export.File {
			if f.Open != nil {
				f.Link = fmt.Sprintf("%s/%d-%d/%d", path, item.Position, item.Seq, index)
			}
			return f.File
		})}
		if from != "" {
			shared.First = path
		}
		if shown.next != "" {
			shared.Next = path + "?from=" + shown.next
		}
		v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
		return export.HTML(to, export.Document{Title: v.title, Language: v.r.Header.Get("Accept-Language"), Turns: shown.visit, Shared: shared})
	})
}

func (v visit) file() error {
	var f file
	err := v.send(0, func(*bufio.Writer) (err error) {
		f, err = v.fileAt(v.r.Context(), v.r.PathValue("item"), v.r.PathValue("index"))
		return err
	})
	if err != nil {
		return err
	}
	return v.send(f.held, func(to *bufio.Writer) error {
		content, err := f.Open()
		if err != nil {
			return store.ErrNoShare
		}
		disposition := "attachment"
		if f.Picture {
			disposition = "inline"
		}
		v.w.Header().Set("Content-Security-Policy", filePolicy)
		v.w.Header().Set("Content-Type", content.MediaType)
		v.w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": content.Name}))
		return content.Write(to)
	})
}

var refusals = map[int][2]string{
	http.StatusNotFound:           {"This page is not there, or is not open to you. Ask whoever sent the link.", "這個頁面不存在，或沒有開放給你。請詢問給你連結的人。"},
	http.StatusServiceUnavailable: {"This page cannot be shown right now. Try again in a minute.", "目前無法顯示這個頁面，請稍後再試。"},
}

func refuse(w http.ResponseWriter, r *http.Request, err error) {
	status, language := http.StatusServiceUnavailable, r.Header.Get("Accept-Language")
	if fault.Is(err, fault.NotFound) || fault.Is(err, fault.Invalid) || errors.Is(err, errClosed) {
		status = http.StatusNotFound
	} else if w.Header().Set("Retry-After", "60"); !errors.Is(err, errBusy) && r.Context().Err() == nil {
		slog.Error("serve a shared page", "error", err)
	}
	words := refusals[status][0]
	if strings.HasPrefix(strings.ToLower(language), "zh") {
		words = refusals[status][1]
	}
	w.Header().Del("Content-Disposition")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = export.HTML(w, export.Document{Title: words, Language: language, Turns: part{}.visit}) // the reader has left
}
