package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
)

// doubleEscape is the time for the second Esc that stops a turn. One alone is often meant for a dialog that has just closed.
const doubleEscape = 2 * time.Second

const wheelLines = 3

func (m *model) press(key tea.KeyPressMsg) {
	name := key.String()
	if name == "alt+esc" { // which is two that arrived together
		m.press(tea.KeyPressMsg{Code: tea.KeyEscape})
		m.press(tea.KeyPressMsg{Code: tea.KeyEscape})
		return
	}
	m.remark, m.thread.failedPage = remark{}, false
	if m.dialog != nil {
		if open := m.dialog; name != "esc" && name != "ctrl+c" {
			open.press(m, key)
		} else if m.dialog = nil; name == "esc" {
			if pages, is := open.(*pager); is {
				pages.press(m, key)
			}
		}
		return
	}
	if m.pressInSuggestions(name) || m.thread.picked != nil && m.pressInTimeline(name) || m.pressAnywhere(name) {
		return
	}
	if m.thread.picked = nil; !m.pressInComposer(name) {
		m.typeKey(key)
	}
}

func (m *model) pressAnywhere(name string) bool {
	t := m.thread
	switch all := m.actions(); {
	case name == "pgup":
		m.scrollBy(2 - t.height)
	case name == "pgdown":
		m.scrollBy(t.height - 2)
	case name == "tab" && len(m.cardsHere()) > 0:
		m.answerCard()
	case name == "shift+tab" && t.picked == nil:
		m.pick(-1)
	case name == "tab" || name == "shift+tab":
		t.picked = nil
	case name == "esc":
		m.escape()
	case name == "t" && t.conversation.ContinueAt != 0 && (m.composer.empty() || t.picked != nil):
		m.stop()
	case name == "?" && (m.composer.empty() || t.picked != nil):
		m.showKeys()
	default:
		at := slices.IndexFunc(all, func(a action) bool { return slices.Contains(a.keys, name) })
		if at >= 0 && all[at].able {
			all[at].run("")
		} else if at >= 0 {
			m.tell(notNow, keyNames(all[at].keys))
		}
		return at >= 0
	}
	return true
}

// escape undoes one thing, the least first.
func (m *model) escape() {
	t, c := m.thread, &m.composer
	switch {
	case t.picked != nil || !t.following():
		t.toEnd(m)
	case c.replaces != "":
		c.setText(c.setAside)
		c.replaces, c.setAside = "", ""
	case t.conversation.ContinueAt != 0:
		m.stop()
	case t.id == "" || t.conversation.Status.Ended():
	case time.Since(m.escaped) < doubleEscape:
		m.escaped = time.Time{}
		m.stop()
	default:
		m.escaped = time.Now()
		m.tell(escapeAgain)
	}
}

func (m *model) pressInTimeline(name string) bool {
	act := map[string]func(){
		"up": func() { m.pick(-1) }, "down": func() { m.pick(1) },
		"enter": func() { m.toggle(*m.thread.picked) }, "space": func() { m.toggle(*m.thread.picked) },
		"c": m.copy, "f": m.fork, "end": func() { m.thread.toEnd(m) },
	}[name]
	if act != nil {
		act()
	}
	return act != nil
}

func (m *model) pressInComposer(name string) bool {
	switch c := &m.composer; {
	case name == "enter" && m.link == quit:
		m.restart()
	case name == "enter":
		if !m.runTyped() {
			m.send(false)
		}
	case name == "ctrl+d" && c.empty():
		m.leave()
	case name == "up":
		return m.recall(1)
	case name == "down":
		return m.recall(-1)
	default:
		return false
	}
	return true
}

func (m *model) wheel(turned tea.MouseWheelMsg) {
	by := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[turned.Button]
	if m.dialog == nil {
		m.scrollBy(by * wheelLines)
	} else if by != 0 {
		m.dialog.press(m, tea.KeyPressMsg{Code: map[int]rune{-1: tea.KeyUp, 1: tea.KeyDown}[by]})
	}
}

func (m *model) click(at tea.MouseClickMsg) {
	if y := at.Y - 1; at.Button != tea.MouseLeft || y < 0 {
		return
	} else if list, open := m.dialog.(*menu); open {
		list.click(m, y)
	} else if m.dialog == nil && y < len(m.thread.shown) {
		m.toggle(m.thread.shown[y].at)
	}
}
