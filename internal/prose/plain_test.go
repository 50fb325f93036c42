package prose

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPlainIsWhatAReaderSees(t *testing.T) {
	for markdown, want := range map[string]string{
		"這是**非常重要：**的設定":                                 "這是非常重要：的設定",
		"# A\n\n- [pear](https://x.test/plum) \\* &amp;": "A\npear * &",
		"`a*b*` user_name <b>\n```go\nx := *p\n```":      "a*b* user_name <b>\nx := *p",
		"| a | b |\n|---|---|\n| https://x.test | d |":   "a\tb\t\nhttps://x.test\td",
		"See[^1]\n\n[^1]: 統計 $a_1 * b_2$":                "See[^1]\n[^1]: 統計 $a_1 * b_2$",
	} {
		assert.Equal(t, want, Plain(markdown))
	}
}
