package tui

import (
	"strings"
	"time"

	"parley/internal/protocol"
)

// draftPause is the most typing that a killed terminal loses.
const draftPause = 250 * time.Millisecond

func (m *model) edited() {
	if c := &m.composer; !c.saving {
		c.saving = true
		m.after(draftPause, func() {
			c.saving = false
			m.saveDraft()
		})
	}
}

func (m *model) saveDraft() {
	c := &m.composer
	text, to := c.text(), c.target
	if text == c.stored || c.replaces != "" || m.link == quit {
		return
	}
	loaded, before := c.loaded, c.stored
	c.stored = text
	m.writing.run(m, func() step {
		var err error
		saved := text
		// What was typed before the stored draft came goes after it.
		if !loaded {
			saved, err = m.Client.Conversations.Draft(protocol.ID{ID: to.composer()})
			saved = joined(strings.TrimSuffix(saved, before), text)
		}
		if err == nil {
			err = m.Client.Conversations.SaveDraft(protocol.Draft{Conversation: to.composer(), Text: saved})
		}
		return func() {
			if err != nil && c.target == to {
				c.stored = before
				m.fail(err)
			}
		}
	})
}

func joined(first, second string) string {
	if first == "" || second == "" || strings.HasSuffix(first, "\n") {
		return first + second
	}
	return first + "\n" + second
}

func (m *model) loadDraft() {
	c := &m.composer
	if c.loaded {
		m.saveDraft() // of what was typed while the runtime was away
		return
	}
	to, typed := c.target, c.stored
	fetchIn(m, &m.writing, func() (string, error) { return m.Client.Conversations.Draft(protocol.ID{ID: to.composer()}) }, func(draft string) {
		if c.target != to || c.loaded {
			return
		}
		if earlier := strings.TrimSuffix(draft, typed); earlier != "" {
			c.setText(joined(earlier, c.text()))
		}
		c.loaded, c.stored = true, draft
		m.saveDraft()
	})
}

// putAway saves all that is typed before the composer is left, an unsent edit too.
func (m *model) putAway() {
	c := &m.composer
	if edited := c.text(); c.replaces != "" {
		if c.replaces = ""; edited == c.unedited {
			edited = ""
		}
		c.setText(joined(c.setAside, edited))
	}
	if c.loaded && !c.empty() && m.link == connected {
		c.stored = "" // since another client may have written over it
	}
	m.saveDraft()
}

// unsaved is what is typed, if the runtime is away and does not have it.
func (m *model) unsaved() string {
	if c := &m.composer; (m.link == quit || m.link == lost) && c.text() != c.stored {
		return c.text()
	}
	return ""
}
