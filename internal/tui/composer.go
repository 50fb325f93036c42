package tui

import (
	"fmt"
	"strings"
	"time"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"parley/internal/protocol"
	"parley/internal/terminal"
	"parley/internal/tui/draw"
)

const (
	mostComposerLines = 10
	// A paste beyond these stands in the box as a mark. So does any text that the box would alter, such as one with tabs.
	longPaste = 2000
	longText  = 20_000
	// draftPause is the most typing that a killed terminal loses.
	draftPause = 250 * time.Millisecond
)

// target is where a composer's drafts and messages go. A new conversation's gets its id with
// the first message. Only the writing lane reads or changes it.
type target struct{ id string }

type composer struct {
	box    textarea.Model
	target *target
	// stored is the draft as the runtime has it, once loaded.
	stored         string
	loaded, saving bool
	// kept has the text for which each mark stands, and mentions the agent for each @NAME.
	kept, mentions map[string]string
	chips          []protocol.Chip
	// attaching counts the files on their way, after which sendsNext sends.
	attaching int
	sendsNext bool
	// replaces is the turn whose message is being edited, and setAside the draft meanwhile.
	replaces, setAside string
	recalled           []string
	recalling          int
	suggestions
}

func newComposer() composer {
	box := textarea.New()
	box.Prompt, box.ShowLineNumbers, box.DynamicHeight, box.MaxWidth, box.MaxContentHeight = "", false, true, 0, longText
	box.KeyMap.InsertNewline.SetKeys("shift+enter", "alt+enter", "ctrl+j")
	box.KeyMap.Paste.SetEnabled(false) // over SSH the clipboard is the terminal's
	box.KeyMap.CopySelection.SetEnabled(false)
	var styles textarea.Styles
	styles.Focused.Selection = styles.Focused.Selection.Reverse(true)
	box.SetStyles(styles)
	box.SetVirtualCursor(false)
	box.Focus()
	return composer{box: box}
}

func (c *composer) begin(conversation string) {
	c.box.Reset()
	*c = composer{box: c.box, target: &target{conversation}, kept: map[string]string{}, mentions: map[string]string{}}
}

func (c *composer) empty() bool { return c.box.Value() == "" }

// text has what each mark stands for in its place.
func (c *composer) text() string {
	var pairs []string
	for mark, text := range c.kept {
		pairs = append(pairs, mark, text)
	}
	return strings.NewReplacer(pairs...).Replace(c.box.Value())
}

func (c *composer) setText(text string) {
	c.box.Reset()
	c.suggestions = suggestions{}
	c.insert(text, longText)
}

func (c *composer) insert(text string, most int) {
	text = strings.ToValidUTF8(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\uFFFD")
	if lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1; len(text) > most || lines > most/100 ||
		strings.ContainsFunc(text, func(r rune) bool { return r == '\t' || r == '\uFFFD' || terminal.Acts(r) }) {
		first := []rune(start(text))
		mark := fmt.Sprintf("[#%d %s… ↵%d]", len(c.kept)+1, strings.ReplaceAll(string(first[:min(len(first), 24)]), "\uFFFD", "?"), lines)
		c.kept[mark], text = text, mark
	}
	c.box.InsertString(text)
}

func (m *model) paste(text string) {
	if m.dialog != nil {
		m.dialog.paste(m, text)
		return
	}
	m.thread.picked = nil
	m.composer.insert(text, longPaste)
	m.composer.suggestions = suggestions{}
	m.edited()
}

func (m *model) typeKey(key tea.KeyPressMsg) {
	c := &m.composer
	before := c.box.Value()
	if c.box, _ = c.box.Update(key); c.box.Value() == before {
		c.suggestions = suggestions{}
		return
	}
	c.recalled = nil
	m.suggest()
	m.edited()
}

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
			saved, err = m.Client.Conversations.Draft(protocol.ID{ID: to.id})
			saved = joined(strings.TrimSuffix(saved, before), text)
		}
		if err == nil {
			err = m.Client.Conversations.SaveDraft(protocol.Draft{Conversation: to.id, Text: saved})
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
	fetchIn(m, &m.writing, func() (string, error) { return m.Client.Conversations.Draft(protocol.ID{ID: to.id}) }, func(draft string) {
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

// recall steps through earlier messages, and reports whether the key was for that.
func (m *model) recall(by int) bool {
	c := &m.composer
	if c.recalled == nil {
		if by < 0 || !c.empty() {
			return false
		}
		to, id := c.target, m.thread.id
		c.recalled, c.recalling = []string{""}, 1
		fetch(m, func() ([]string, error) { return m.Client.Conversations.Recall(protocol.ID{ID: id}) }, func(earlier []string) {
			if c.target == to && len(c.recalled) == 1 {
				c.recalled = append(c.recalled, earlier...)
				m.recall(0)
			}
		})
		return true
	}
	if c.recalling = max(c.recalling+by, 0); len(c.recalled) > 1 || by == 0 {
		c.recalling = min(c.recalling, len(c.recalled)-1)
		c.setText(c.recalled[c.recalling])
		m.edited()
	}
	return true
}

func (m *model) composerLines() (lines []string, cursor *tea.Cursor) {
	c := &m.composer
	// Setting these is slow, and moves the box's own view.
	if most := min(mostComposerLines, m.height/3); c.box.Width() != m.width-4 || c.box.MaxHeight != most {
		c.box.MaxHeight = most
		c.box.SetWidth(m.width - 4)
	}
	rule := draw.Line{m.theme.Muted.Of(strings.Repeat("─", m.width))}.String()
	prompt, rows := m.theme.Accent.Of(" › "), strings.Split(c.box.View(), "\n")
	if c.empty() {
		rows = []string{draw.Line{m.theme.Muted.Of(m.say(placeholder))}.Fit(m.width - 4).String()}
	}
	lines = []string{rule}
	for _, row := range rows {
		lines, prompt.Text = append(lines, draw.Line{prompt}.String()+row), "   "
	}
	if cursor = c.box.Cursor(); cursor != nil {
		cursor.X, cursor.Y = cursor.X+3, cursor.Y+1
	}
	return append(lines, rule), cursor
}
