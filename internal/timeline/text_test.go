package timeline

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"

	"parley/internal/fault"
)

func TestShortTitle(t *testing.T) {
	for text, want := range map[string]string{
		"  Hello,\r\n\tworld \x1b":        "Hello, world",
		strings.Repeat("lorem ipsum ", 9): "lorem ipsum lorem ipsum lorem ipsum lorem ipsum…",
		strings.Repeat("對話", 30):          strings.Repeat("對話", 12) + "…",
		strings.Repeat("👩‍👩‍👧", 30):       strings.Repeat("👩‍👩‍👧", 24) + "…",
	} {
		title, whole := ShortTitle(text)
		assert.Equal(t, want, title)
		assert.Equal(t, !strings.HasSuffix(want, "…"), whole)
	}
}

func FuzzShortTitleIsOneShortLine(f *testing.F) {
	f.Add("a\nb")
	f.Add("e" + strings.Repeat("\u0301", 5000))
	f.Fuzz(func(t *testing.T, text string) {
		title, _ := ShortTitle(strings.ToValidUTF8(text, "?"))
		assert.True(t, utf8.ValidString(title))
		assert.False(t, strings.ContainsFunc(title, unicode.IsControl))
		assert.LessOrEqual(t, uniseg.StringWidth(title), shortTitle+2)
		assert.Less(t, len(title), 1000)
	})
}

func TestCheckMessage(t *testing.T) {
	assert.NoError(t, CheckMessage(strings.Repeat("x", MaxMessage), 0))
	assert.True(t, fault.Is(CheckMessage(strings.Repeat("x", MaxMessage+1), 0), fault.MessageTooLong))
	assert.True(t, fault.Is(CheckMessage(" \n\u3000", 0), fault.EmptyMessage))
	assert.NoError(t, CheckMessage("", MaxAttachments))
	assert.True(t, fault.Is(CheckMessage("x", MaxAttachments+1), fault.TooManyFiles))
}
