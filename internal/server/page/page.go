// Package page draws what a browser sees before it has signed in. Each page is
// whole in itself, since the view's own files need a sign-in.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"parley/internal/fault"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed page_gen.js
	script string
)

// Kind is which page. Its words are under its name.
type Kind string

// The pages.
const (
	SignIn    Kind = "signIn"
	Opening   Kind = "opening"
	Password  Kind = "password"
	Phone     Kind = "phone"
	Spent     Kind = "spent"
	WrongHost Kind = "wrongHost"
	Refused   Kind = "refused"
	NotFound  Kind = "notFound"
)

// Mismatch is the problem of two passwords that differ.
var Mismatch = fault.New("mismatch", "The two passwords differ.")

// Page is what one shows.
type Page struct {
	Kind        Kind
	Name, Token string
	Next        string
	// PicksName lets the name be changed.
	PicksName   bool
	MinPassword int
	Problem     error
}

var parsed = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(layout)) })

var policy = sync.OnceValue(func() string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; img-src data:; style-src " + hash(style) + "; script-src " + hash(script) +
		"; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
})

// Write answers with the page, in the reader's language.
func (p Page) Write(w http.ResponseWriter, r *http.Request, status int) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy())
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = parsed().Execute(w, drawn{p, languageOf(r), template.CSS(style), template.JS(script)}) // the reader may have left
}

type drawn struct {
	Page
	Language string
	Style    template.CSS
	Script   template.JS
}

// Say returns the words under a key.
func (d drawn) Say(key string) string {
	if d.Language == chinese {
		return words[key].chinese
	}
	return words[key].english
}

// Explained is the problem in words.
func (d drawn) Explained() string {
	problem := fault.From(d.Problem)
	text := d.Say(string(problem.Code))
	if text == "" {
		return d.Say("failed") // its own message may name this machine's folders
	}
	for name, value := range problem.Values {
		text = strings.ReplaceAll(text, "{"+name+"}", value)
	}
	return text
}

const english, chinese = "en", "zh-TW"

// languageOf takes the one that was chosen in the view, which the script passes on, and otherwise the browser's.
func languageOf(r *http.Request) string {
	if chosen, err := r.Cookie("parley-language"); err == nil && (chosen.Value == english || chosen.Value == chinese) {
		return chosen.Value
	}
	wanted, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language"))
	for _, tag := range wanted {
		switch base, _ := tag.Base(); base.String() {
		case "zh":
			return chinese
		case "en":
			return english
		}
	}
	return english
}
