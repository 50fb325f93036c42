package screen

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Key is an X11 keysym, which other systems can translate.
type Key uint32

// The keys that are treated apart.
const (
	Tab     Key = 0xff09
	Enter   Key = 0xff0d
	Escape  Key = 0xff1b
	Shift   Key = 0xffe1
	Control Key = 0xffe3
	Alt     Key = 0xffe9

	f1, f12    Key = 0xffbe, 0xffc9
	firstNamed Key = 0xff00
	// unicodeKeys is added to a character beyond Latin-1.
	unicodeKeys Key = 0x1000000
)

// Stroke is a key, with the modifiers that are held for it.
type Stroke struct {
	Key                 Key
	Control, Alt, Shift bool
}

// Writes reports whether the stroke only enters a character, and so leaves the focus where it is.
func (s Stroke) Writes() bool {
	return !s.Control && !s.Alt && (s.Key < firstNamed || s.Key > unicodeKeys)
}

func keyOf(r rune) Key {
	if r > unicode.MaxLatin1 {
		return unicodeKeys + Key(r)
	}
	return Key(r)
}

// Typing returns the strokes that enter a text.
func Typing(text string) (strokes []Stroke, _ error) {
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		key := keyOf(r)
		switch {
		case r == '\n' || r == '\r':
			key = Enter
		case r == '\t':
			key = Tab
		case unicode.IsControl(r):
			return nil, fmt.Errorf("the text has the control character %U; leave it out, and press keys for what it would do", r)
		}
		strokes = append(strokes, Stroke{Key: key})
	}
	return strokes, nil
}

// KeyNames lists the keys that Chord knows by name.
const KeyNames = "Enter, Tab, Escape, Space, Backspace, Delete, Insert, Home, End, PageUp, PageDown, Left, Right, Up, Down, Menu, Plus, F1 to F12"

func named(name string) (Key, bool) {
	names := map[string]Key{
		"enter": Enter, "return": Enter, "tab": Tab, "escape": Escape, "esc": Escape, "space": ' ', "plus": '+', "minus": '-',
		"backspace": 0xff08, "delete": 0xffff, "insert": 0xff63, "menu": 0xff67, "home": 0xff50, "end": 0xff57,
		"left": 0xff51, "up": 0xff52, "right": 0xff53, "down": 0xff54, "pageup": 0xff55, "pagedown": 0xff56,
	}
	for key := f1; key <= f12; key++ {
		names[fmt.Sprintf("f%d", key-f1+1)] = key
	}
	key, found := names[strings.TrimPrefix(strings.ReplaceAll(name, "_", ""), "arrow")]
	return key, found
}

// Chord reads a stroke such as "ctrl+shift+t". It refuses those that desktops commonly keep for themselves.
func Chord(text string) (s Stroke, _ error) {
	leaves := fmt.Errorf("%q is for the desktop, not for one window; name another window to switch to it, or use this one's menus", text)
	spelled := text
	if text == "+" || strings.HasSuffix(text, "++") {
		spelled = text[:len(text)-1] + "plus"
	}
	parts := strings.Split(spelled, "+")
	for _, modifier := range parts[:len(parts)-1] {
		switch strings.ToLower(strings.TrimSpace(modifier)) {
		case "ctrl", "control":
			s.Control = true
		case "alt":
			s.Alt = true
		case "shift":
			s.Shift = true
		case "super", "win", "meta", "cmd":
			return s, leaves
		default:
			return s, fmt.Errorf("%q has an unknown modifier; use ctrl, alt or shift", text)
		}
	}
	name := strings.TrimSpace(parts[len(parts)-1])
	if r, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) && unicode.IsGraphic(r) {
		if s.Key = keyOf(r); len(parts) > 1 {
			s.Key = keyOf(unicode.ToLower(r)) // as in a menu's "Ctrl+S"
		}
	} else if key, found := named(strings.ToLower(name)); found {
		s.Key = key
	} else {
		return s, fmt.Errorf("%q names no key; use one character, or one of %s", text, KeyNames)
	}
	switches := s.Key == Tab || s.Key == Escape || s.Key == ' ' || s.Key == '`' || s.Key == '~' || s.Key >= f1 && s.Key <= f12
	if s.Alt && (s.Control || switches) || s.Control && s.Key == Escape {
		return s, leaves
	}
	return s, nil
}
