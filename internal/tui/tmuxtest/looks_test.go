//go:build unix

package tmuxtest

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/protocol"
	"parley/internal/tui/draw"
)

func TestThemesLanguagesAndTheListOfKeys(t *testing.T) {
	u := newUser(t, echo)
	id := u.send(protocol.Send{Text: "code\n\n```go\nfunc main() {}\n```"})
	s := u.terminal()
	// tmux answers the question for the background with this style's.
	for ground, theme := range map[string]draw.Theme{"bg=#ffffff": draw.Light, "bg=#000000": draw.Dark} {
		s.do("set-option", "-g", "window-style", ground)
		s.start(program, "tui", "--in", id)
		s.matchStyled(`\x1b\[` + string(theme.Keyword[1:]) + `m(\x1b\[[\d;]+m)*func`)
	}

	s.start("NO_COLOR=1", program, "tui", "--in", id)
	s.see("Echo: code")
	assert.NotRegexp(t, `\x1b\[(\d+;)*([349][0-8]|10\d)[;m]`, s.matchStyled(`\x1b\[1m`))
	s.press("?")
	s.see("Keys", "Ctrl+L  /list", "Cancel an auto-continue countdown")
	s.press("?")
	s.see("› ?")
	s.press("BSpace")
	s.see(emptyComposer)

	s.start("LANG=zh_TW.UTF-8", program, "tui")
	s.see("新的對話", "輸入訊息", "快速")
	s.press("?")
	s.see("列出、搜尋對話", "NOT Send")
}
