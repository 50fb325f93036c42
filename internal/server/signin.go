package server

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"

	"parley/internal/access"
	"parley/internal/access/signin"
	"parley/internal/fault"
	"parley/internal/server/page"
)

// shortcut signs the local owner in once, with a plain GET. Only development and tests have one.
type shortcut struct {
	token string
	used  atomic.Bool
}

func newShortcut() *shortcut { return &shortcut{token: rand.Text()} }

func (s *shortcut) take(token string) bool {
	return s != nil && subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1 && !s.used.Swap(true)
}

func (w *web) showSignIn(out http.ResponseWriter, r *http.Request) {
	next := localPath(r.URL.Query().Get("next"))
	if _, signedIn := w.visit(r); signedIn {
		seeOther(out, next)
	} else if w.shortcut.take(r.URL.Query().Get("token")) {
		w.letIn(out, r, w.backend.Door.Admit(access.House, w.client(r)), next)
	} else {
		page.Page{Kind: page.SignIn, Next: next}.Write(out, r, http.StatusOK)
	}
}

func (w *web) signIn(out http.ResponseWriter, r *http.Request) {
	if !readForm(out, r) {
		return
	}
	name, next, client := r.PostForm.Get("name"), localPath(r.PostForm.Get("next")), w.client(r)
	pass, err := w.backend.Door.SignIn(r.Context(), name, r.PostForm.Get("password"), client)
	if err == nil {
		w.letIn(out, r, pass, next)
		return
	}
	if fault.Is(err, fault.WrongPassword) {
		slog.Warn("sign-in refused", "from", client.Address) // not the name, where passwords get typed too
	}
	showProblem(out, r, page.Page{Kind: page.SignIn, Name: name, Next: next, Problem: err})
}

// openLink has not been told the token. The page's script posts it.
func (w *web) openLink(out http.ResponseWriter, r *http.Request) {
	page.Page{Kind: page.Opening}.Write(out, r, http.StatusOK)
}

func (w *web) showLink(out http.ResponseWriter, r *http.Request) {
	if shown, ok := w.linkPage(out, r); ok {
		shown.Write(out, r, http.StatusOK)
	}
}

func (w *web) redeem(out http.ResponseWriter, r *http.Request) {
	shown, ok := w.linkPage(out, r)
	if !ok {
		return
	}
	if shown.PicksName && r.PostForm.Has("name") {
		shown.Name = r.PostForm.Get("name")
	}
	var pass signin.Pass
	if chosen := r.PostForm.Get("password"); chosen != r.PostForm.Get("again") {
		shown.Problem = page.Mismatch
	} else {
		pass, shown.Problem = w.backend.Door.Redeem(r.Context(), shown.Token, shown.Name, chosen, w.client(r))
	}
	if shown.Problem != nil {
		showProblem(out, r, shown)
		return
	}
	w.letIn(out, r, pass, "/")
}

// linkPage returns the page for the link in a form, or answers that there is none.
func (w *web) linkPage(out http.ResponseWriter, r *http.Request) (page.Page, bool) {
	if !readForm(out, r) {
		return page.Page{}, false
	}
	token := r.PostForm.Get("token")
	purpose, account, err := w.backend.Door.Peek(token)
	shown := page.Page{Kind: page.Phone, Token: token, Name: account.Name, MinPassword: signin.MinPassword, Problem: err}
	if err != nil {
		showProblem(out, r, shown)
	} else if purpose == signin.SetPassword {
		shown.Kind, shown.PicksName = page.Password, account.ID == access.House
	}
	return shown, err == nil
}

func (w *web) signOut(out http.ResponseWriter, r *http.Request) {
	if err := w.endSignIn(r); err != nil {
		refuse(out, err)
		return
	}
	w.setCookie(out, signInCookie, "")
	out.WriteHeader(http.StatusNoContent)
}

func (w *web) endSignIn(r *http.Request) error {
	if visit, signedIn := w.visit(r); signedIn {
		return w.backend.Door.Revoke(w.backend.People.Get(visit.Account), visit.ID)
	}
	return nil
}

func (w *web) letIn(out http.ResponseWriter, r *http.Request, pass signin.Pass, next string) {
	_ = w.endSignIn(r) // the browser is about to lose that one, whose other tabs must not go on as someone else
	w.setCookie(out, signInCookie, pass.Token)
	w.setCookie(out, knownCookie, pass.Known)
	slog.Info("signed in", "from", w.client(r).Address)
	seeOther(out, next)
}

func readForm(out http.ResponseWriter, r *http.Request) bool {
	err := r.ParseForm()
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		page.Page{Kind: page.Refused}.Write(out, r, http.StatusRequestEntityTooLarge)
	} else if err != nil {
		page.Page{Kind: page.Refused}.Write(out, r, http.StatusBadRequest)
	}
	return err == nil
}

func showProblem(out http.ResponseWriter, r *http.Request, shown page.Page) {
	status := http.StatusBadRequest
	switch problem := fault.From(shown.Problem); problem.Code {
	case fault.LinkSpent:
		shown, status = page.Page{Kind: page.Spent}, http.StatusGone
	case fault.WrongPassword:
		status = http.StatusUnauthorized
	case fault.TooManyTries:
		status = http.StatusTooManyRequests
		out.Header().Set("Retry-After", problem.Values["seconds"])
	case fault.DiskFull, fault.StorageFailed:
		status = http.StatusInternalServerError
		slog.Error("use a link", "error", problem)
	}
	shown.Write(out, r, status)
}

// localPath returns next if no browser could read it as another site's address, and otherwise the root.
func localPath(next string) string {
	odd := func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' }
	if !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.ContainsFunc(next, odd) || len(next) > 2048 {
		return "/"
	}
	return next
}

// seeOther leaves the path as localPath saw it, which http.Redirect would not.
func seeOther(out http.ResponseWriter, path string) {
	out.Header().Set("Location", path)
	out.WriteHeader(http.StatusSeeOther)
}
