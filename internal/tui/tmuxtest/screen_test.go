//go:build unix

package tmuxtest

import (
	"crypto/rand"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const emptyComposer = "› Type a message…"

// screen is a Terminal that fails its test.
type screen struct {
	*Terminal
	t *testing.T
}

// terminal has 100 by 34 cells, and runs nothing yet.
func (u *user) terminal() screen {
	if _, err := exec.LookPath("tmux"); err != nil && runtime.GOOS != "linux" {
		u.t.Skip("tmux is not installed")
	}
	terminal, err := Open(u.command("tmux"), filepath.Join(u.home, rand.Text()[:8]), 100, 34)
	require.NoError(u.t, err)
	u.t.Cleanup(func() { _ = terminal.Close() })
	return screen{terminal, u.t}
}

// tui returns once the runtime has answered.
func (u *user) tui(args ...string) screen {
	u.t.Helper()
	s := u.terminal()
	s.start(append([]string{program, "tui"}, args...)...)
	return s
}

// seated matches a footer that names an agent.
var seated = regexp.MustCompile(`─\n \S.*\? \S+$`)

func (s screen) start(command ...string) {
	s.t.Helper()
	require.NoError(s.t, s.Run(command...))
	s.until("the interface", seated.MatchString)
}

func (s screen) do(words ...string) string {
	s.t.Helper()
	output, err := s.Do(words...)
	require.NoError(s.t, err)
	return output
}

func (s screen) until(what string, wanted func(string) bool, flags ...string) string {
	s.t.Helper()
	shown, err := s.Await(wanted, flags...)
	if err != nil {
		s.t.Fatalf("wanted %s, and %v", what, err)
	}
	return shown
}

// see waits for a screen with all of the texts, but none of those that begin with "NOT ".
func (s screen) see(texts ...string) string {
	s.t.Helper()
	return s.until(strconv.Quote(strings.Join(texts, " + ")), func(shown string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool {
			text, absent := strings.CutPrefix(text, "NOT ")
			return strings.Contains(shown, text) == absent
		})
	})
}

func (s screen) match(pattern string) string {
	s.t.Helper()
	return s.until(pattern, regexp.MustCompile(pattern).MatchString)
}

// matchStyled is for the screen with its colours, as tmux writes them.
func (s screen) matchStyled(pattern string) string {
	s.t.Helper()
	return s.until(pattern, regexp.MustCompile(pattern).MatchString, "-e")
}

// press takes tmux's names for keys. A key straight after Escape would be read as one with Alt.
func (s screen) press(keys ...string) {
	s.t.Helper()
	s.do(append([]string{"send-keys"}, keys...)...)
}

func (s screen) write(text string) {
	s.t.Helper()
	require.NoError(s.t, s.Type(text))
}

func (s screen) enter(text string) {
	s.t.Helper()
	s.write(text + "\r")
}

func (s screen) paste(text string) {
	s.t.Helper()
	s.do("set-buffer", "--", text)
	s.do("paste-buffer", "-p")
}

// pick opens a menu by its key, and takes the row that the text finds.
func (s screen) pick(key, text string) {
	s.t.Helper()
	s.press(key)
	s.see("Enter picks", text)
	s.enter(text)
	s.see("NOT Enter picks")
}

func (s screen) resize(width, height int) {
	s.t.Helper()
	s.do("resize-window", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
}

func (s screen) fact(format string) string {
	s.t.Helper()
	return s.do("display-message", "-p", format)
}
