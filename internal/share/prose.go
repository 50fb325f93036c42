package share

import (
	"slices"
	"strings"

	"parley/internal/prose"
	"parley/internal/secret"
)

// maskProse also goes by what a reader sees, since marks and escapes may split a key in the source.
func (c cover) maskProse(markdown string) string {
	plain := prose.Plain(markdown)
	if plain == markdown || len(c.keys.Find(plain)) == 0 {
		return c.keys.Text(markdown)
	}
	blocks := blocksOf(markdown)
	for i, block := range blocks {
		blocks[i] = c.maskSplit(block)
	}
	if masked := c.keys.Text(strings.Join(blocks, "")); len(c.keys.Find(prose.Plain(masked))) == 0 {
		return masked
	}
	return prose.Fenced(c.keys.Text(plain))
}

// maskSplit masks a block whose keys read otherwise than they are written. If it must, it gives up the block's marks.
func (c cover) maskSplit(block string) string {
	plain := prose.Plain(block)
	found := c.keys.Find(plain)
	if len(found) == 0 || slices.Equal(found, c.keys.Find(block)) {
		return block
	}
	var pairs []string
	for _, key := range found {
		pairs = append(pairs, key, secret.Mask, strings.ReplaceAll(key, "_", `\_`), secret.Mask)
	}
	if masked := strings.NewReplacer(pairs...).Replace(block); len(c.keys.Find(prose.Plain(masked))) == 0 {
		return masked
	}
	return prose.Fenced(c.keys.Text(plain)) + block[len(strings.TrimRight(block, "\r\n")):]
}

// blocksOf cuts Markdown before each line that follows an empty one, but for those that are indented or in a fence.
func blocksOf(markdown string) (blocks []string) {
	start, at, afterEmpty, fence := 0, 0, false, ""
	for line := range strings.Lines(markdown) {
		words := strings.TrimSpace(line)
		if afterEmpty && fence == "" && line[0] > ' ' {
			blocks, start = append(blocks, markdown[start:at]), at
		}
		switch marks := words[:len(words)-len(strings.TrimLeft(words, "`~"))]; {
		case fence == "" && len(marks) >= 3 && !strings.Contains(words[len(marks):], "`"):
			fence = marks
		case fence != "" && marks == words && strings.HasPrefix(marks, fence):
			fence = ""
		}
		at, afterEmpty = at+len(line), words == ""
	}
	return append(blocks, markdown[start:])
}
