package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"time"

	"parley/internal/access"
	"parley/internal/access/signin"
	"parley/internal/protocol"
	"parley/internal/server/page"
	"parley/internal/share"
)

// routes are closed to the signed-out, but for the ways in and the share pages, which decide for themselves.
func (w *web) routes() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /sign-in", paced(w.showSignIn))
	routes.Handle("POST /sign-in", paced(w.signIn))
	routes.Handle("GET "+signin.LinkPath, paced(w.openLink))
	routes.Handle("POST "+signin.LinkPath, paced(w.showLink))
	routes.Handle("POST /sign-in/redeem", paced(w.redeem))
	routes.HandleFunc("POST /sign-out", w.signOut)
	routes.Handle(share.Prefix, w.backend.Shares.Handler(func(r *http.Request) access.Account {
		visit, _ := w.visit(r)
		return w.backend.People.Get(visit.Account)
	}))
	routes.Handle("GET /rpc", w.signedIn(w.acceptSocket))
	routes.Handle("GET /rpc/stream", w.signedIn(w.acceptStream))
	routes.Handle("PUT /rpc/stream/{id}", w.signedIn(w.acceptCall))
	routes.Handle("/files/", w.signedIn(w.transfer))
	routes.Handle("/", w.signedIn(func(out http.ResponseWriter, r *http.Request, _ signin.Visit) { paced(w.pages.ServeHTTP)(out, r) }))
	return routes
}

// guard stands before every request.
func (w *web) guard(routes http.Handler) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		defer logPanic()
		header := out.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Robots-Tag", "noindex")
		header.Set(protocol.OwnPageHeader, "1")
		header.Set("Cache-Control", "no-store")
		// Under no-referrer, a form would send its origin as null.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		if r.ContentLength != 0 {
			_ = http.NewResponseController(out).SetReadDeadline(time.Now().Add(formTimeout))
		}
		if r.Method != http.MethodPut {
			r.Body = http.MaxBytesReader(out, r.Body, maxForm)
		}
		switch plan := w.plan(); {
		case !plan.Answers(r.Host):
			page.Page{Kind: page.WrongHost}.Write(out, r, http.StatusMisdirectedRequest)
		case !isPage(r) && !fromOwnPage(r, plan.Scheme()):
			page.Page{Kind: page.Refused}.Write(out, r, http.StatusForbidden)
		default:
			routes.ServeHTTP(out, r)
		}
	}
}

func logPanic() {
	if cause := recover(); cause != nil {
		if err, _ := cause.(error); !errors.Is(err, http.ErrAbortHandler) {
			slog.Error("request panicked", "cause", cause, "stack", string(debug.Stack()))
		}
		panic(http.ErrAbortHandler)
	}
}

// isPage reports whether another site may link to what is asked for.
func isPage(r *http.Request) bool {
	return (r.Method == http.MethodGet || r.Method == http.MethodHead) && !strings.HasPrefix(r.URL.Path, "/rpc") && !strings.HasPrefix(r.URL.Path, "/files/")
}

// fromOwnPage takes another port of this host for another site, since it gets the same cookies.
// A request that says nothing of where it comes from is a program's, which has no one else's cookie.
func fromOwnPage(r *http.Request, scheme string) bool {
	if from := r.Header.Get("Sec-Fetch-Site"); from != "" && from != "same-origin" && from != "none" {
		return false
	}
	origin, host := r.Header.Get("Origin"), r.Host
	if scheme == "https" {
		host = strings.TrimSuffix(host, ":443")
	}
	return origin == "" || strings.EqualFold(origin, scheme+"://"+host)
}

// signedIn ends the request when its sign-in ends.
func (w *web) signedIn(serve func(http.ResponseWriter, *http.Request, signin.Visit)) http.HandlerFunc {
	return func(out http.ResponseWriter, r *http.Request) {
		visit, ok := w.visit(r)
		switch {
		case ok:
			ctx, cancel := context.WithCancel(r.Context())
			defer cancel()
			defer context.AfterFunc(visit.Lasts, cancel)()
			serve(out, r.WithContext(ctx), visit)
		case isPage(r) && r.URL.Path == "/":
			http.Redirect(out, r, "/sign-in", http.StatusSeeOther)
		case isPage(r) && strings.Contains(r.Header.Get("Accept"), "text/html"):
			http.Redirect(out, r, "/sign-in?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		default:
			refuseWith(out, http.StatusUnauthorized, access.ErrSignedOut)
		}
	}
}
