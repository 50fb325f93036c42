package export

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	unsafely "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"parley/internal/attachment/picture/metadata"
	"parley/internal/attachment/picture/raster"
	"parley/internal/fault"
	"parley/internal/prose"
	"parley/internal/timeline"
)

func documentOf(title string, turn timeline.Turn, items ...timeline.Item) Document {
	return Document{
		Title:          title,
		Turns:          func(visit func(timeline.Turn, []timeline.Item) error) error { return visit(turn, items) },
		OpenAttachment: func(timeline.Attachment, string) (*os.File, error) { return nil, os.ErrNotExist },
		OpenFile:       func(timeline.File) (*os.File, error) { return nil, os.ErrNotExist },
	}
}

func answer(text string) Document {
	return documentOf("T", timeline.Turn{}, timeline.Item{Kind: timeline.Assistant, Text: text}, timeline.Item{Kind: timeline.User, Text: "next"})
}

func asHTML(t *testing.T, d Document) string {
	var page strings.Builder
	require.NoError(t, HTML(&page, d))
	return page.String()
}

// viewed is the Markdown as a program shows it that trusts any HTML in it.
func viewed(t *testing.T, d Document) string {
	var source, page bytes.Buffer
	require.NoError(t, Markdown(&source, d))
	viewer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(unsafely.WithUnsafe()))
	require.NoError(t, viewer.Convert(source.Bytes(), &page))
	return page.String()
}

func TestTextStaysTextAndLoadsNothing(t *testing.T) {
	const tag = `</title></pre>"><img src=x onerror=hit()><script>hit()</script> ![p](http://127.0.0.1/p.png) ![q][r]` + "\n```\n\n[r]: http://127.0.0.1/q.png\n<div>"
	d := documentOf(tag, timeline.Turn{AgentName: tag, ModelName: tag, Error: &fault.Error{Message: tag}},
		timeline.Item{Kind: timeline.User, Text: tag, Attachments: []timeline.Attachment{{Name: tag}}},
		timeline.Item{Kind: timeline.Reasoning, Text: tag},
		timeline.Item{Kind: timeline.Tool, Text: tag, Call: &timeline.Call{Tool: tag, Arguments: tag}, Files: []timeline.File{{Name: tag}}},
		timeline.Item{Kind: timeline.Plan, Steps: []timeline.Step{{Text: tag}}},
		timeline.Item{Kind: timeline.Assistant, Text: strings.ReplaceAll(tag, "```", "") + "\n\n| <b> |\n|-|\n| $$<i>$$ |"},
		timeline.Item{Kind: timeline.Assistant, Text: tag, Links: []timeline.Link{{URL: "https://example.com/" + tag, Title: tag}, {URL: "javascript:hit()"}}},
	)
	for name, page := range map[string]string{"html": asHTML(t, d), "md": viewed(t, d)} {
		root, err := html.Parse(strings.NewReader(page))
		require.NoError(t, err)
		shown := 0
		for node := range root.Descendants() {
			if node.Type == html.ElementNode {
				assert.NotContains(t, []string{"img", "script", "link", "b", "i"}, node.Data, name)
			} else {
				shown += strings.Count(node.Data, "<script>hit()</script>")
			}
			for _, attribute := range node.Attr {
				assert.False(t, strings.HasPrefix(attribute.Key, "on") || attribute.Key == "href" && !prose.Opens(attribute.Val), name, attribute)
			}
		}
		assert.GreaterOrEqual(t, shown, 14, name)
	}
	assert.Contains(t, asHTML(t, d), "default-src 'none'")
	assert.Contains(t, asHTML(t, d), "prefers-color-scheme: dark")
}

func TestProseReadsAsInTheView(t *testing.T) {
	for source, want := range map[string]string{
		"**提醒：**請先備份":                                                   "<strong>提醒：</strong>請先備份",
		"先選**「甲」**再選**「乙」**吧":                                           "先選<strong>「甲」</strong>再選<strong>「乙」</strong>吧",
		"甲 * 乙 * 丙":                                                     "甲 * 乙 * 丙",
		`\(a_1*b_1*c\) costs NT$3, $4`:                                  `<code>\(a_1*b_1*c\)</code> costs NT$3, $4`,
		"\\[\n\\{x\\}\n\\]":                                             `<code>\[ \{x\} \]</code>`,
		"[a](javascript:x) [b](file:///x) <x:y>":                        "<p>a b &lt;x:y&gt;</p>",
		"<file:///x> ![c](https://a.test/c)":                            `<p>file:///x <a href="https://a.test/c">c</a></p>`,
		"a[^1]\n\n[^1]: 內政部統計\n[2]: 說明":                                 "<p>a[^1]</p>\n<p>[^1]: 內政部統計<br>\n[2]: 說明</p>",
		"[a][r]\n\n[r]: https://a.test \"T\"\n\n[s]: https://b.test\nb": "<p><a href=\"https://a.test\" title=\"T\">a</a></p>\n<p>b</p>",
		`$\{x\}$ and $a*b*c$`:                                           `<code>$\{x\}$</code> and <code>$a*b*c$</code>`,
		"$5 **or** $6, 每月$5**或**$":                                      "$5 <strong>or</strong> $6, 每月$5<strong>或</strong>$",
		"|a|\n|-|\n|~~b~~|":                                             "<td><del>b</del></td>",
	} {
		assert.Contains(t, asHTML(t, answer(source)), want)
	}
}

func TestMarkdownIsHarmlessInAnyViewer(t *testing.T) {
	const tag = "<img src=x onerror=hit()>"
	for _, written := range []string{
		"a[^1]\n\n[^1]: " + tag, "a[^1]\n\n[^1]: b\n\n    " + tag, "|a|\n|-|\n|b|" + tag + "|", "|a|b|\n|-|-|\n|`|`" + tag + "`|",
		"[x](javascript:hit())", "[x]( <JAVA\tscript:hit()>)", "[x](java&#115;cript:hit())", "> [x](\n> javascript:hit())", "<javascript:hit()>",
		"[x]\n\n[x]:\n javascript:hit()", "[x](data:`) `" + tag + "`",
	} {
		for _, extensions := range [][]goldmark.Extender{nil, {extension.GFM}, {extension.GFM, extension.Footnote}} {
			var page bytes.Buffer
			viewer := goldmark.New(goldmark.WithExtensions(extensions...), goldmark.WithRendererOptions(unsafely.WithUnsafe()))
			require.NoError(t, viewer.Convert([]byte(prose.Contained(written)), &page))
			assert.NotRegexp(t, `(?i)<img|href="(java|data)`, page.String(), written)
		}
	}
	const sound = "[a](https://a.test) [b](src/b.go) <https://c.test> `<b>` m[0]: x[^1]\n\n[^1]: 內政部統計\n\n```\n<b>[x](javascript:y)\n```"
	assert.Equal(t, sound, prose.Contained(sound))
}

func TestAnUnfinishedFenceEndsWithItsAnswer(t *testing.T) {
	for _, source := range []string{"````go\n```\n<b>", " ~~~\nx", "- ```\n  x", "```\nx\n```"} {
		assert.Contains(t, viewed(t, answer(source)), "<h2>You</h2>\n<p>next</p>", source)
	}
}

func TestOddProseTakesNoLongerThanAnyOther(t *testing.T) {
	for _, piece := range []string{"[", "[a](", "*a ", "a**b*", "> ", "- ", "`a``", "<a", `\(`, "![[]()", "$a", "]:"} {
		start, d := time.Now(), answer(strings.Repeat(piece, 60_000/len(piece)))
		require.NoError(t, Markdown(new(bytes.Buffer), d))
		asHTML(t, d)
		assert.Less(t, time.Since(start), 20*time.Second, piece)
	}
}

func TestAToolsPhotoIsInlineUprightAndWithoutItsPlace(t *testing.T) {
	var plain bytes.Buffer
	require.NoError(t, jpeg.Encode(&plain, image.NewGray(image.Rect(0, 0, 8, 4)), nil))
	photo := turned(plain.Bytes(), raster.FromEXIF(6))
	photo = slices.Concat(photo[:2], []byte("\xff\xe1\x00\x0dGPSLatitude"), photo[2:])
	path := filepath.Join(t.TempDir(), "photo")
	require.NoError(t, os.WriteFile(path, photo, 0o600))
	d := documentOf("T", timeline.Turn{}, timeline.Item{Kind: timeline.Assistant, Files: []timeline.File{{Name: "a.jpg"}}})
	d.OpenFile = func(timeline.File) (*os.File, error) { return os.Open(path) }

	inline, err := base64.StdEncoding.DecodeString(regexp.MustCompile(`src="data:image/jpeg;base64,(.*?)"`).FindStringSubmatch(asHTML(t, d))[1])
	require.NoError(t, err)
	assert.NotContains(t, string(inline), "GPS")
	parts, err := metadata.JPEG(inline)
	require.NoError(t, err)
	assert.Equal(t, raster.FromEXIF(6), parts.EXIF.Orientation())
}

func TestLabelsFollowTheLanguageAndEditorsHelpStaysOut(t *testing.T) {
	d := documentOf("T", timeline.Turn{Status: timeline.Stopped}, timeline.Item{Kind: timeline.User, Text: "嗨"},
		timeline.Item{Kind: timeline.Notice, Notice: timeline.UnknownToolsForEditor, Text: "private", Values: map[string]string{"tools": "private"}})
	d.Language = "zh_TW.UTF-8"
	assert.Equal(t, "<h1>T</h1>\n<h2>你</h2>\n<p>嗨</p>\n<blockquote>\n<p>已停止。</p>\n</blockquote>\n", viewed(t, d))
}
