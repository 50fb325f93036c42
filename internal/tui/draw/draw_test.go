package draw

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/terminal"
)

func plain(lines []Line) string {
	var all []string
	for _, line := range lines {
		all = append(all, strings.TrimRight(ansi.Strip(line.String()), " "))
	}
	return strings.Join(all, "\n")
}

func styled(lines []Line, style Style) (texts []string) {
	for _, line := range lines {
		for _, span := range line {
			if strings.Contains(string(span.Style), string(style)) && strings.TrimSpace(span.Text) != "" {
				texts = append(texts, span.Text)
			}
		}
	}
	return texts
}

func drawn(text string, width int) []Line { return new(Markdown).Lines(text, Dark, width) }

func TestChineseBreaksBetweenCharactersButNotBeforeAStop(t *testing.T) {
	assert.Equal(t, "go 一二三\n四。👍 ok", plain(Wrap(11, Plain.Of("go 一二三四。👍 ok"))))
}

func TestMarkdownReadsAsInTheView(t *testing.T) {
	assert.Equal(t, []string{"提醒：", "「甲」", "「乙」"}, styled(drawn("**提醒：**請先備份\n\n先選**「甲」**再選**「乙」**吧", 40), Bold))
	assert.Equal(t, "a (https://x.test) b <i> &amp; & $x_1 * y_2$", plain(drawn(`[a](https://x.test) [b](file:///x) <i> \&amp; &amp; $x_1 * y_2$`, 80)))
	assert.Equal(t, "1. one\n   • two\n\n│ quote", plain(drawn("1. one\n   - two\n\n> quote", 40)))
	assert.Equal(t, "名稱 │  n\n─────┼───\na    │ 10", plain(drawn("|名稱|n|\n|-|-:|\n|a|10|", 40)))
	assert.Equal(t, "a: 1\nb: 2\nc: 3", plain(drawn("|a|b|c|\n|-|-|-|\n|1|2|3|", 12)))
	assert.Equal(t, []string{"func"}, styled(drawn("```go\nfunc f()\n```", 40), Dark.Keyword))
}

func TestADiffIsNumberedAndSigned(t *testing.T) {
	lines := Dark.Diff("a.go", "@@ -7,2 +7,2 @@\n same\n-var a\n+var b\n", 30)
	assert.Equal(t, "    7   same\n    8 - var a\n    8 + var b", plain(lines))
	assert.Contains(t, styled(lines, Dark.Added+Dark.Keyword), "var")
}

func checkLines(t *testing.T, lines []Line, width int) {
	for _, line := range lines {
		require.LessOrEqual(t, line.Width(), width, line)
		for _, span := range line {
			require.Equal(t, -1, strings.IndexFunc(Line{Plain.Of(span.Text)}.String(), terminal.Acts))
		}
	}
}

func TestAGrowingTextEndsAsItWouldHaveBeenDrawnWhole(t *testing.T) {
	pieces := []string{
		"word ", "中文，", "👩‍👩‍👧 ", "\n", "\n\n", "- ", "1. ", "> ", "# ", "**", "`", "```go\n", "```\n", "|a|b|\n|-|-|\n", "|", "---\n", "    ", "\t",
		"\x1b]0;x\a", "&#27;[2J", "\u009b", "[a](https://x.test)", "===\n",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var growing Markdown
		text, width := "", 20+random.IntN(60)
		for range 40 {
			text += pieces[random.IntN(len(pieces))]
			growing.Lines(text, Dark, width)
		}
		whole := drawn(text, width)
		require.Equal(t, plain(whole), plain(growing.Lines(text, Dark, width)), "%q", text)
		checkLines(t, whole, width)
	}
}

func FuzzAnyTextFitsAndIsHarmless(f *testing.F) {
	f.Add("# a\n\n- **b** `c`\x1b[2J\n\n|x|\n|-|\n|字|", uint8(3))
	f.Add("@@ -1 +1 @@\n-a\r\n+\xff\u202e", uint8(60))
	f.Fuzz(func(t *testing.T, text string, more uint8) {
		width := 20 + int(more)
		checkLines(t, drawn(text, width), width)
		checkLines(t, Light.Diff("a.py", text, width), width)
	})
}
