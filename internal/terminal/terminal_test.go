package terminal

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHarmlessChangesOnlyWhatActs(t *testing.T) {
	const ordinary = "a\tb\n漢字 👩\u200d👩\u200d👧 שלום\u200f"
	for text, shown := range map[string]string{
		ordinary:                 ordinary,
		"\x1b[2J\a\b\x00":        "␛[2J␇␈␀",
		"one\r\ntwo\rover":       "one\ntwoover",
		"\x7f\u009b\u202e\u2066": "����",
		"\x9b2J, half of \xe6":   "�2J, half of �",
	} {
		assert.Equal(t, shown, Harmless(text))
	}
	assert.Equal(t, "one two ␛", Line(" one\r\n\ttwo \x1b "))
}

func TestCopyJSONKeepsTheValue(t *testing.T) {
	const value = "\\\x7f\u0085\u009b\u202e\u2069\x1b 漢"
	encoded, err := json.MarshalIndent([]string{value}, "", "\t")
	require.NoError(t, err)
	var copied strings.Builder
	require.NoError(t, CopyJSON(&copied, iotest.OneByteReader(strings.NewReader(string(encoded)+"\n"))))
	assert.Equal(t, Harmless(copied.String()), copied.String())
	var decoded []string
	require.NoError(t, json.Unmarshal([]byte(copied.String()), &decoded))
	assert.Equal(t, []string{value}, decoded)
}
