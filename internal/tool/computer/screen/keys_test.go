package screen

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestChordsAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]Stroke{
		"Ctrl + S": {Key: 's', Control: true}, "ctrl++": {Key: '+', Control: true}, "A": {Key: 'A'}, "shift+Tab": {Key: Tab, Shift: true},
		"alt+f": {Key: 'f', Alt: true}, "Page_Down": {Key: 0xff56}, "ArrowUp": {Key: 0xff52}, "F12": {Key: f12}, "字": {Key: 0x1005b57},
	} {
		got, err := Chord(text)
		require.NoError(t, err)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"alt+Tab", "alt+shift+tab", "alt+F2", "alt+space", "super+d", "ctrl+alt+t", "ctrl+Escape"} {
		_, err := Chord(text)
		assert.ErrorContains(t, err, "for the desktop", text)
	}
	for _, text := range []string{"", "ctrl+", "super", "alt", "Print", "hyper+a", "\x1b"} {
		_, err := Chord(text)
		assert.Error(t, err, text)
	}
}

func TestTypingTakesLineEndsButNoOtherControl(t *testing.T) {
	strokes, err := Typing("é\r\n\t")
	require.NoError(t, err)
	assert.Equal(t, []Stroke{{Key: 0xe9}, {Key: Enter}, {Key: Tab}}, strokes)
	_, err = Typing("a\x1b")
	assert.ErrorContains(t, err, "U+001B")
}

func FuzzChordNeverLeavesTheWindow(f *testing.F) {
	for _, seed := range []string{"ctrl+s", "ALT+\tTAB", "ctrl+alt+F1", "+++", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Chord(text); err == nil {
			assert.False(t, s.Key == 0 || s.Alt && (s.Control || s.Key == Tab))
		}
	})
}
