package clip

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoCharacterIsCutInTwo(t *testing.T) {
	const text = "台灣大學"
	assert.Equal(t, []string{"台灣", "大學", "台灣…", "台灣"}, []string{Head(text, 8), Tail(text, 8), Marked(text, 8), Prefix(text, 8)})
	for _, cut := range []func(string, int) string{Head, Tail, Marked, Prefix} {
		assert.Equal(t, text, cut(text, len(text)))
		assert.Equal(t, text, cut(text, len(text)+1))
	}
}

func TestOnlyAPrefixKeepsInvalidBytes(t *testing.T) {
	const text = "ab\xffcdefg"
	assert.Equal(t, "abcde", Head(text, 6))
	assert.Equal(t, "ab\xffcde", Prefix(text, 6))
}
