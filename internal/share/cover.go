package share

import (
	"strings"

	"parley/internal/clip"
	"parley/internal/secret"
	"parley/internal/timeline"
)

const (
	longestText   = timeline.MaxMessage + 1<<16
	longestDetail = 64 << 10
	// overhang is masked beyond a cut, so that the cut leaves no half of a key.
	overhang = 8 << 10
)

// cover takes keys and this machine's folders out of a text.
type cover struct {
	keys            secret.Masker
	home, workspace string
}

func (c cover) in(turn timeline.Turn) cover {
	c.workspace = turn.Path
	return c
}

func (c cover) title(title string) string { return c.keys.Title(c.withoutFolders(title)) }

func (c cover) text(text string) string { return c.upTo(longestText, text, c.keys.Text) }

func (c cover) detail(text string) string { return c.upTo(longestDetail, text, c.keys.Text) }

func (c cover) prose(markdown string) string { return c.upTo(longestText, markdown, c.maskProse) }

func (c cover) upTo(most int, text string, mask func(string) string) string {
	if len(text) <= most+overhang {
		return c.withoutFolders(mask(text))
	}
	masked := c.withoutFolders(mask(text[:most+overhang]))
	return clip.Head(masked, max(len(masked)-overhang, 0)) + "…"
}

func (c cover) withoutFolders(text string) string {
	return shorten(shorten(text, c.workspace, "."), c.home, "~")
}

// shorten puts a sign in place of a folder, wherever a path begins with it.
func shorten(text, folder, sign string) string {
	if len(folder) < 4 {
		return text
	}
	inName := func(c byte) bool {
		return c == '-' || c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
	}
	var short strings.Builder
	for {
		before, after, found := strings.Cut(text, folder)
		if short.WriteString(before); !found {
			return short.String()
		}
		begins := before == "" || !inName(before[len(before)-1]) || strings.HasSuffix(before, `\n`)
		if text = after; begins && (after == "" || !inName(after[0])) {
			short.WriteString(sign)
		} else {
			short.WriteString(folder)
		}
	}
}
