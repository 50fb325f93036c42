package source

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// imageMark stands for a picture, which is not imported.
const imageMark = "[Image]"

// titleLength is the most characters of a title.
const titleLength = 80

// textOf returns the words of a string, a content block or a list of either, without reasoning or calls.
func textOf(content gjson.Result) string {
	return wordsOf(content, func(text string) string { return text })
}

// wordsOf is textOf with each block's text passed through clean.
func wordsOf(content gjson.Result, clean func(string) string) string {
	if !content.IsArray() {
		return clean(blockText(content))
	}
	var parts []string
	for _, block := range content.Array() {
		parts = append(parts, clean(blockText(block)))
	}
	return joined(parts...)
}

func blockText(block gjson.Result) string {
	if !block.IsObject() {
		return block.Str
	}
	switch kind := strings.ToLower(block.Get("type").Str); {
	case strings.Contains(kind, "image"), kind == "" && strings.HasPrefix(block.Get("inlineData.mimeType").Str, "image/"):
		return imageMark
	case kind == "reasoning", kind == "thinking", block.Get("thought").Bool():
		return ""
	}
	return block.Get("text").Str
}

// joined puts each part that is not blank on a line of its own.
func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }), "\n")
}

// jsonOf returns a string's text or any other value's JSON, since sources store a call's arguments both ways.
func jsonOf(value gjson.Result) string {
	if value.Type == gjson.String || value.Type == gjson.Null {
		return value.Str
	}
	return value.Raw
}

// startsWith tells whether text, less its leading space, has one of the prefixes.
func startsWith(text string, prefixes ...string) bool {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// cutTag finds the first <tag …>body</tag>. A tag that follows a backtick is being quoted, and one
// that is never closed is only being named, unless it is a whole line at the start.
func cutTag(text, tag string) (before, body, after string, found bool) {
	for from := 0; ; {
		n := strings.Index(text[from:], "<"+tag)
		if n < 0 {
			return text, "", "", false
		}
		start := from + n
		from = start + 1 + len(tag)
		if from == len(text) || !strings.ContainsRune(">/ \n", rune(text[from])) || start > 0 && text[start-1] == '`' {
			continue
		}
		attributes, rest, opened := strings.Cut(text[from:], ">")
		if opened && strings.HasSuffix(attributes, "/") {
			return text[:start], "", rest, true
		}
		body, after, closed := strings.Cut(rest, "</"+tag+">")
		if closed || strings.TrimSpace(text[:start]) == "" && strings.HasPrefix(rest, "\n") {
			return text[:start], body, after, true
		}
		return text, "", "", false
	}
}

// strip removes every block with one of the tags, and the space around what is left.
func strip(text string, tags ...string) string {
	if !strings.Contains(text, "<") {
		return strings.TrimSpace(text)
	}
	for _, tag := range tags {
		var kept strings.Builder
		for {
			before, _, after, found := cutTag(text, tag)
			if !found {
				break
			}
			if kept.WriteString(before); strings.HasSuffix(kept.String(), "\n") {
				after = strings.TrimPrefix(after, "\n")
			}
			text = after
		}
		text = kept.String() + text
	}
	return strings.TrimSpace(text)
}

// inside returns the body of the first block with that tag.
func inside(text, tag string) (body string, found bool) {
	_, body, _, found = cutTag(text, tag)
	return strings.TrimSpace(body), found
}

// titleOf makes a title, on one line, of the first words of the first text that has any.
func titleOf(texts ...string) string {
	for _, text := range texts {
		var title []rune
		for word := range strings.FieldsSeq(cmp.Or(strings.TrimSpace(strings.ReplaceAll(text, imageMark, "")), text)) {
			if len(title) > 0 {
				title = append(title, ' ')
			}
			for _, r := range word {
				if len(title) >= titleLength {
					return strings.TrimSpace(string(title[:titleLength-1])) + "…"
				}
				if !unicode.IsControl(r) {
					title = append(title, r)
				}
			}
		}
		if len(title) > 0 {
			return string(title)
		}
	}
	return ""
}
