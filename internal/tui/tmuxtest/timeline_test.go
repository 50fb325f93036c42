//go:build unix

package tmuxtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func TestReplyStreamsAsMarkdownUnderItsFoldedReasoning(t *testing.T) {
	reply, goOn := pausing("# Caches\n\nKeep it **small**:\n\n- one\n\n```go\nfunc get() {", "}\n```\n\n| key | ttl |\n|---|---|\n| a | 5 |\n")
	u := newUser(t, func(e *providertest.Exchange) {
		e.Reasoning("Let me weigh that.")
		reply(e)
	})
	s := u.tui()
	s.enter("explain")
	s.see("Caches", "Keep it small:", "• one", "func get() {", "Working…", "NOT ```", "NOT # Caches")
	s.matchStyled(`\x1b\[1m(\x1b\[\d+m)*small`)
	s.matchStyled(`\x1b\[35m(\x1b\[\d+m)*func`)
	goOn()
	s.see("func get() {}", "ttl", "▸ Reasoning", "NOT |---", "NOT Working…", "NOT weigh")

	s.press("BTab", "Up", "Enter")
	s.see("▾ Reasoning", "Let me weigh that.")
	s.press("Enter")
	s.see("▸ Reasoning", "NOT weigh")
}

func TestCodingAgentsPlanGoalAndDiff(t *testing.T) {
	u := newUser(t, echo)
	u.addCoder()
	u.write(u.work+"/a.txt", "before\n")
	s := u.tui()
	s.pick("M-a", "Coder")
	s.enter("plan Read|Write|Check ;; goal Ship it ;; edit a.txt after")
	s.see("Plan 1/3", "[x] Read", "[>] Write", "[ ] Check", "Goal (active) Ship it", "Tab answers")
	s.press("Tab")
	s.see("Deny", "a.txt +1 -1")
	s.press("y")
	s.see("Edited.", "a.txt +1 -1", "NOT Working…")
	s.matchStyled(`\x1b\[31m[^\n]*-[^\n]*before[^\n]*\n[^\n]*\x1b\[32m[^\n]*\+[^\n]*after`)

	s.enter("/objective")
	s.see("Pause the goal")
	s.enter("Pause")
	s.see("Goal (paused) Ship it")
}

func TestDelegationLeadsIntoItsChildAndBack(t *testing.T) {
	u := newUser(t, func(e *providertest.Exchange) {
		switch last := lastOf(e.Request); {
		case last.Role == "tool":
			e.Text("It is written.")
		case last.Content == "lead":
			e.Call("c1", "delegate", `{"agent":"Poet","task":"a haiku"}`)
		default:
			e.Text("An old pond.")
		}
		e.Finish()
	})
	u.run("agent", "add", "Poet")
	u.run("agent", "add", "Boss", "--delegate", "Poet")
	s := u.tui("--in", u.send(protocol.Send{Agent: "Boss", Text: "lead"}))
	s.see("↳ ✓ Poet a haiku", "It is written.", "NOT Working…")
	s.press("BTab", "Up", "Enter")
	s.see("Alt+↑ back", "┃ a haiku", "An old pond.", "NOT It is written.")
	s.press("M-Up")
	s.see("It is written.", "NOT Alt+↑ back")
	s.press("M-Down")
	s.see("Delegated conversations", "Poet")
	s.press("Enter")
	s.see("Alt+↑ back", "┃ a haiku")
}

func TestWideTextKeepsItsWidthAndReflows(t *testing.T) {
	u := newUser(t, func(e *providertest.Exchange) {
		e.Text(strings.Repeat("漢", 60) + "\n\n" + strings.Repeat("🎉", 60))
		e.Finish()
	})
	s := u.tui()
	s.write("你好🎉")
	s.until("the cursor after six cells", func(shown string) bool {
		return strings.Contains(shown, "› 你好🎉") && s.fact("#{cursor_x}") == "9"
	})
	s.press("Enter")
	// Four cells are margins, so a line holds half of the rest.
	rows := func(lengths ...int) (texts []string) {
		for _, wide := range []string{"漢", "🎉"} {
			text := "\n"
			for _, length := range lengths {
				text += "   " + strings.Repeat(wide, length) + "\n"
			}
			texts = append(texts, text)
		}
		return texts
	}
	s.see(rows(48, 12)...)
	s.resize(45, 30)
	s.see(rows(20, 20, 20)...)
	s.resize(15, 5)
	s.see("too small")
	s.resize(100, 34)
	s.see(rows(48, 12)...)
}

func TestControlSequencesAreShownAndNotObeyed(t *testing.T) {
	const hostile = "\x1b]2;owned\a\x1b]52;c;b3duZWQ=\a\x1b[2J\u009b2J\u202e!"
	const shown = "␛]2;owned␇␛]52;c;b3duZWQ=␇␛[2J�2J�!"
	u := newUser(t, func(e *providertest.Exchange) {
		if lastOf(e.Request).Role == "tool" {
			for _, piece := range "said " + hostile + "\n\nentity &#27;[2J\n\n```\ncode " + hostile + "\n```" {
				e.Text(string(piece))
			}
		} else {
			e.Call("c1", "read_file", `{"path":"a.txt"}`)
		}
		e.Finish()
	})
	u.write(u.work+"/a.txt", "filed "+hostile)
	s := u.terminal()
	s.do("set-option", "-g", "set-clipboard", "on")
	id := u.send(protocol.Send{Text: "asked " + hostile, Where: &protocol.Where{Place: timeline.Local, Dir: u.work}})
	s.start(program, "tui", "--in", id)
	s.see("┃ asked "+shown, "said "+shown, "code "+shown, "entity ", "▸ ✓", "NOT filed", "NOT Working…")
	s.press("BTab", "Up", "Enter")
	s.see("▾ ✓", "filed "+shown)
	s.press("C-l")
	s.see("Conversations", "asked ")
	assert.True(t, strings.HasSuffix(s.fact("#{pane_title}"), " · Parley"))
	assert.Empty(t, s.do("list-buffers"), "the clipboard")
}
