//go:build unix

package tmuxtest

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestLinesPastesTheEditorAndEarlierMessages(t *testing.T) {
	u := newUser(t, echo)
	u.env = append(u.env, "EDITOR="+u.write(filepath.Join(u.home, "editor"), "#!/bin/sh\nprintf 'Editing %s: ' \"$(cat \"$1\")\"; read more; echo \" $more\" >>\"$1\""))
	s := u.tui()
	s.press("one", "C-j", "two", "M-Enter", "three")
	s.see("› one\n   two\n   three\n")
	s.press("Enter")
	s.see("Echo: one", "NOT Working…")
	assert.Equal(t, "one\ntwo\nthree", lastOf(u.lastRequest()).Content)

	const pasted = "/quit\nall:\n\tgo build\t# 快\n\x03\n"
	s.paste(pasted)
	s.write("end")
	s.see("↵4]end")
	assert.Len(t, u.model.Requests(), 1, "a paste sends nothing")
	s.press("Enter")
	s.see("Echo: /quit", "NOT Working…")
	assert.Equal(t, pasted+"end", lastOf(u.lastRequest()).Content)

	s.press("draft", "C-g")
	s.see("Editing draft:")
	s.enter("and more")
	s.see("› draft and more")
	s.press("Enter")
	s.see("Echo: draft and more", emptyComposer)

	s.press("Up")
	s.see("› draft and more")
	s.press("Up", "Up")
	s.see("› one\n   two")
	s.press("Down", "Down")
	s.see("› draft and more")
	s.press("Down")
	s.see(emptyComposer)
}

func TestCommandsMentionsSkillsAndAttachments(t *testing.T) {
	u := newUser(t, echo)
	u.write(filepath.Join(u.work, "notes", "budget.txt"), "a thousand")
	u.write(filepath.Join(u.home, "my letter.txt"), "Dear Amy")
	u.write(filepath.Join(u.folders.Config, "skills", "minutes", "SKILL.md"), "---\nname: minutes\ndescription: Takes them\n---\nList who came.")
	s := u.tui()
	s.write("/dee")
	s.see("/deep", "Think it through")
	s.press("Enter")
	s.see("· Deep ·", emptyComposer)

	s.write("Use $min")
	s.see("$minutes", "Takes them")
	s.press("Tab")
	s.write("on @budg")
	s.see("budget.txt")
	s.press("Tab")
	s.see("› Use $minutes on @notes/budget.txt")
	s.press("M-i")
	s.write("~/my l")
	s.see("Attach a file", "my letter.txt")
	s.press("Enter")
	s.see("+ my letter.txt 8 B")
	s.press("Enter")
	s.see("Echo:", "NOT Working…")
	for _, sent := range []string{"List who came.", "notes/budget.txt", "Dear Amy"} {
		assert.Contains(t, string(u.lastRequest().Body), sent)
	}

	s.enter("/attach absent.txt")
	s.see("absent.txt", emptyComposer)
	s.enter("/attach notes/budget.txt")
	s.see("+ budget.txt 10 B")
}

func TestPickersDecideTheNextMessage(t *testing.T) {
	u := newUser(t, echo)
	u.run("agent", "add", "Poet", "--instructions", "Speak in verse.")
	u.addCoder()
	s := u.tui()
	s.pick("M-a", "Poet")
	s.pick("M-m", "m2")
	s.pick("C-t", "Deep")
	s.pick("M-o", "Task")
	s.pick("M-p", "Temporary")
	s.see("Poet · m2 · Deep · Task · Temporary")
	s.enter("rhyme")
	c := u.awaitStatus("rhyme", timeline.Completed)
	assert.True(t, c.Task)
	assert.Equal(t, timeline.Temporary, c.Workspace.Place)
	assert.Equal(t, "m2", u.lastRequest().Model)
	assert.Contains(t, u.lastRequest().Messages[0].Content, "Speak in verse.")
	page, err := u.other.Conversations.Read(protocol.Read{Conversation: c.ID})
	require.NoError(t, err)
	assert.Equal(t, timeline.Deep, page.Turns[0].Depth)

	// A coding agent's are its own.
	s.press("C-n")
	s.pick("M-a", "Coder")
	for _, choice := range [][2]string{{"M-m", "Large"}, {"C-t", "High"}, {"M-o", "Auto"}} {
		s.pick(choice[0], choice[1])
		s.see("· " + choice[1])
	}
	s.enter("settings")
	s.see("model=large depth=high mode=auto")
}

func TestTypingIsNeitherLostNorTakenForACommand(t *testing.T) {
	u := newUser(t, echo)
	require.NoError(t, u.other.Conversations.SaveDraft(protocol.Draft{Text: "the window's"}))
	s := u.tui()
	sent := func(text string) {
		s.press("Enter")
		s.see("Echo: "+text, "NOT Working…")
		assert.Equal(t, text, lastOf(u.lastRequest()).Content)
	}
	s.write("add POST /archive")
	sent("add POST /archive")
	s.press("can you", "Tab", " fix it")
	sent("can you fix it")

	s.write("mail bob@Editor.com ")
	s.paste("a\tb\n")
	s.see("↵1]")
	s.press("BSpace", "now")
	sent("mail bob@Editor.com now")

	s.press("M-e")
	s.see("Editing the last message")
	s.press(" please", "C-n")
	s.see(emptyComposer, "NOT Echo")
	list, err := u.other.Conversations.List(protocol.List{})
	require.NoError(t, err)
	require.Len(t, list.Conversations, 1)
	s.enter("/help")
	s.see("Ctrl+L  /list")
	for id, want := range map[string]string{"": "the window's", list.Conversations[0].ID: "mail bob@Editor.com now please"} {
		assert.Eventually(t, func() bool {
			draft, _ := u.other.Conversations.Draft(protocol.ID{ID: id})
			return draft == want
		}, 20*time.Second, 10*time.Millisecond, want)
	}
}
