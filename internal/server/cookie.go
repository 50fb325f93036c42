package server

import (
	"fmt"
	"net/http"

	"parley/internal/access/signin"
)

const (
	signInCookie = "parley"
	knownCookie  = "parley-known"
)

// cookieName has the port, since browsers share cookies among a host's ports. The prefix keeps other hosts from setting it.
func (w *web) cookieName(kind string) string {
	switch plan := w.plan(); {
	case plan.Setup.Proxy:
		return "__Host-" + kind
	case plan.Secure():
		return fmt.Sprintf("__Host-%s-%d", kind, w.bound.Port())
	}
	return fmt.Sprintf("%s-%d", kind, w.bound.Port())
}

func (w *web) cookie(r *http.Request, kind string) string {
	if cookie, err := r.Cookie(w.cookieName(kind)); err == nil {
		return cookie.Value
	}
	return ""
}

// setCookie with no value removes it. Lax lets a private share link work from a mail or a chat.
func (w *web) setCookie(out http.ResponseWriter, kind, value string) {
	cookie := &http.Cookie{
		Name: w.cookieName(kind), Value: value, Path: "/", MaxAge: int(signin.Life.Seconds()),
		HttpOnly: true, Secure: w.plan().Secure(), SameSite: http.SameSiteLaxMode,
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(out, cookie)
}

func (w *web) visit(r *http.Request) (signin.Visit, bool) {
	return w.backend.Door.Check(w.cookie(r, signInCookie), w.plan().ClientAddress(r))
}

func (w *web) client(r *http.Request) signin.Client {
	return signin.Client{Address: w.plan().ClientAddress(r), UserAgent: r.UserAgent(), Known: w.cookie(r, knownCookie)}
}
