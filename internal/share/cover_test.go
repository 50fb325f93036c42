package share

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/prose"
	"parley/internal/secret"
)

func TestAKeyThatMarkdownSplitsIsMaskedAsItReads(t *testing.T) {
	c := cover{keys: secret.Holding("open_sesame")}
	for source, want := range map[string]string{
		"*a* open\\_sesame":                      "*a* " + secret.Mask,
		"*a* sk&#45;0123456789abcdef":            prose.Fenced("a " + secret.Mask),
		"sk-0123456**789abcdef** or open_sesame": prose.Fenced(secret.Mask + " or " + secret.Mask),
	} {
		assert.Equal(t, want, c.prose(source))
	}
}

func TestThisMachinesFoldersAreShortened(t *testing.T) {
	c := cover{home: "/home/ann", workspace: "/home/ann/work/app"}
	assert.Equal(t, "./a.go, ~/work/apple, `~`, /home/anna, a.test/home/ann", c.text("/home/ann/work/app/a.go, /home/ann/work/apple, `/home/ann`, /home/anna, a.test/home/ann"))
}

func TestACutLeavesNoHalfOfAKey(t *testing.T) {
	for _, shift := range []int{0, 6, 12, 18} {
		shown := cover{}.detail(strings.Repeat(" ", shift) + strings.Repeat("sk-0123456789abcdef 文 ", longestDetail/16))
		assert.NotContains(t, shown, "sk-")
		assert.True(t, strings.HasSuffix(shown, "…"))
	}
}

func TestMaskingLeavesTheRestOfAReplyAsItIs(t *testing.T) {
	const before, after = "# Use `hunter22`\n\n```\na\n\nb\n```\n\n", "\n\n**Done**"
	for block, want := range map[string]string{
		"secret: hunter22":          "secret: " + secret.Mask,
		"sk-0123456**789abcdef**":   prose.Fenced(secret.Mask),
		"sk-0123456789abcd**efgh**": prose.Fenced(secret.Mask),
	} {
		assert.Equal(t, before+want+after, cover{}.prose(before+block+after))
	}
}
