package computer

import (
	"cmp"
	"errors"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"parley/internal/notify/desktop"
	"parley/internal/tool/computer/atspi"
	"parley/internal/tool/computer/screen"
)

// identity tells a window's owner from a later one that has the same numbers.
type identity struct {
	Process int    `json:"process"`
	Started string `json:"started"`
	Program string `json:"program"`
	Class   string `json:"class"`
}

type window struct {
	screen.Window
	identity identity
	parley   bool
}

func (w window) name() string {
	return desktop.Line(cmp.Or(w.Class, filepath.Base(cmp.Or(w.identity.Program, "?"))), 60)
}

func (w window) title() string { return desktop.Line(w.Title, 200) }

// scope has the program, since any window can take any class, and the class, since many applications share an interpreter.
func (w window) scope() string { return "computer: " + w.name() + " (" + w.identity.Program + ")" }

// titledParley knows the titles that the view and the terminal interface set, whatever a browser or a terminal adds.
func titledParley(title string) bool {
	rest, leads := strings.CutPrefix(strings.TrimLeftFunc(title, func(r rune) bool { return !unicode.IsLetter(r) }), "Parley")
	return leads && (rest == "" || strings.IndexFunc(rest, unicode.IsSpace) == 0) || strings.Contains(title, "· Parley") || strings.Contains(title, "— Parley")
}

// keepsPasswords knows password managers and the system's prompts. A title gives away those that run in a browser.
func (w window) keepsPasswords() bool {
	has := func(text string, words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(text), word) })
	}
	owner := w.Class + " " + filepath.Base(w.identity.Program)
	return has(owner+" "+w.Title, "keepass", "bitwarden", "vaultwarden", "1password", "lastpass", "dashlane", "enpass", "nordpass", "proton pass",
		"roboform", "passbolt", "keeweb", "password manager", "密碼管理") ||
		has(owner, "password", "proton-pass", "protonpass", "keeper", "buttercup", "qtpass", "pwsafe", "seahorse", "secrets", "kwallet", "ksecret", "keyring",
			"kleopatra", "authenticator", "pinentry", "askpass", "polkit", "policykit", "gcr-prompter", "gksu", "kdesu", "lxqt-sudo")
}

// find returns a window that may be a target.
func find(s screen.Screen, id uint32) (window, error) {
	found, err := s.Window(id)
	if err != nil {
		return window{}, err
	}
	w := processes().identify(found)
	if w.parley {
		return w, errors.New("that window shows Parley, which no agent may see or control; ask the user to do it")
	} else if w.Hidden {
		return w, errors.New("that window is minimised or on another workspace; ask the user to show it")
	}
	return w, nil
}

// caution is why Always does not cover a call.
type caution string

const (
	inPasswordManager  caution = "manager"
	inPasswordField    caution = "password"
	nearPasswordField  caution = "nearPassword"
	inUnknownField     caution = "unknownField"
	unknownApplication caution = "unknownApplication"
)

func (a action) caution(w window, field atspi.Field) caution {
	switch {
	case field == atspi.Password:
		return inPasswordField
	case w.keepsPasswords():
		return inPasswordManager
	case field == atspi.NearPassword:
		return nearPasswordField
	case w.identity.Program == "":
		return unknownApplication
	case field == atspi.Unknown && a.enters():
		return inUnknownField
	}
	return ""
}

// target is what a call was admitted for. The view reads its caution.
type target struct {
	Identity identity    `json:"identity"`
	Size     image.Point `json:"size"`
	Caution  caution     `json:"caution,omitempty"`
}

func (t target) again(s screen.Screen, id uint32) (window, error) {
	w, err := find(s, id)
	if err == nil && w.identity != t.Identity {
		err = errors.New("that number now belongs to another application's window; list the windows again")
	}
	return w, err
}

// allows compares the caution of the moment with the one that the call was admitted under.
func (t target) allows(now caution, types bool) error {
	switch {
	case t.Caution == "" && now != "":
		return errors.New("the focus is now somewhere that may take a password; make a new call for the rest, and the user will be asked")
	case t.Caution == inPasswordField && now != inPasswordField && types:
		return errors.New("the focus has left the password field; take a new screenshot")
	}
	return nil
}
