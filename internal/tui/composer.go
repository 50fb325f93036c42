package tui

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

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
)

// target is where a composer's drafts and messages go. A new conversation's gets its id with
// the first message. Only the writing lane reads or changes it.
type target struct{ id, fresh string }

// composer is what the runtime keeps the draft and the files under.
func (t *target) composer() string { return cmp.Or(t.id, t.fresh) }

type composer struct {
	box    textarea.Model
	target *target
	// stored is the draft as the runtime has it, once loaded.
	stored         string
	loaded, saving bool
	// kept has the text for which each mark stands.
	kept  map[string]string
	chips []protocol.Chip
	// attaching counts the files on their way, after which sendsNext sends.
	attaching int
	sendsNext bool
	// replaces is the turn whose message is being edited, which was unedited, and setAside the draft meanwhile.
	replaces, unedited, setAside string
	recalled                     []string
	recalling                    int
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

func (c *composer) begin(conversation, folder string) {
	c.box.Reset()
	*c = composer{box: c.box, target: &target{conversation, protocol.ComposerIn(folder)}, kept: map[string]string{}}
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
	c.keepMarksWhole(before)
	c.recalled = nil
	m.suggest()
	m.edited()
}

// keepMarksWhole widens a deletion in a mark to all of it, and takes back anything that was typed into one.
func (c *composer) keepMarksWhole(before string) {
	after := c.box.Value()
	for mark := range c.kept {
		at := strings.Index(before, mark)
		if at < 0 || strings.Contains(after, mark) {
			continue
		}
		from, to := at+len(mark), at+len(mark)
		if gone := len(before) - len(after); gone > 0 {
			for from = 0; from < at && from < len(after) && before[from] == after[from]; {
				from++
			}
			for !utf8.RuneStart(before[from]) {
				from--
			}
			to = max(to, from+gone)
		}
		c.box.SetValue(before[to:])
		c.box.MoveToBegin()
		c.box.InsertString(before[:from])
		return
	}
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
