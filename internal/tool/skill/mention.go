package skill

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/internal/tool"
)

// Expand appends the instructions of each skill that the message mentions as
// $name outside code, or starts with as /name, and returns their names. Without a mention it does no I/O.
func (l Library) Expand(message string) (expanded string, used []string) {
	words := mentions(message)
	if len(words) == 0 {
		return message, nil
	}
	skills, _ := l.List()
	byName := map[string]tool.Skill{}
	for _, skill := range skills {
		byName[skill.Name] = skill
	}
	parts := []string{message}
	for _, word := range words {
		skill, found := named(byName, word)
		if !found || slices.Contains(used, skill.Name) {
			continue
		}
		if content, err := readManifest(skill.Folder); err == nil {
			used = append(used, skill.Name)
			parts = append(parts, `<skill name="`+skill.Name+"\">\n"+content.instructions()+"\n</skill>")
		}
	}
	return strings.Join(parts, "\n\n"), used
}

// named finds the longest name that word starts with. Chinese runs on with no
// space, so a name may end anywhere but inside a word of a script that has spaces.
func named(skills map[string]tool.Skill, word string) (tool.Skill, bool) {
	for end := len(word); end > 0; {
		last, size := utf8.DecodeLastRuneInString(word[:end])
		next, _ := utf8.DecodeRuneInString(word[end:])
		if skill, found := skills[word[:end]]; found && (!joinsWord(last) || !joinsWord(next)) {
			return skill, true
		}
		end -= size
	}
	return tool.Skill{}, false
}

func joinsWord(r rune) bool {
	return isNameRune(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

var startsWithPath = regexp.MustCompile(`^/\S*[/.]\w`)

// mentions returns what follows each $ that could start a skill's name.
func mentions(message string) (words []string) {
	if rest, isCommand := strings.CutPrefix(message, "/"); isCommand && !startsWithPath.MatchString(message) {
		message = "$" + rest
	}
	if !strings.Contains(message, "$") {
		return nil
	}
	text := withoutCode(message)
	for at, r := range text {
		if r != '$' {
			continue
		}
		if before, _ := utf8.DecodeLastRuneInString(text[:at]); joinsWord(before) || before == '$' || before == '\\' {
			continue
		}
		word := text[at+1:]
		if end := strings.IndexFunc(word, func(r rune) bool { return !isNameRune(r) }); end >= 0 {
			word = word[:end]
		}
		// $300 and $300元 are prices, but $3d-print may be a skill.
		rest := strings.TrimLeft(word, "0123456789")
		if next, _ := utf8.DecodeRuneInString(rest); word != "" && (rest == word || joinsWord(next)) {
			words = append(words, clip(word, maxNameLength+1))
		}
	}
	return words
}

// withoutCode drops Markdown's fenced and indented blocks and its code spans.
func withoutCode(message string) string {
	var prose, paragraph strings.Builder
	endParagraph := func() {
		prose.WriteString(withoutSpans(paragraph.String()))
		paragraph.Reset()
	}
	fence := ""
	for line := range strings.Lines(message) {
		trimmed := strings.TrimSpace(strings.TrimLeft(line, "> \t"))
		switch opening := openingFence(trimmed); {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
				fence = ""
			}
		case opening != "" || trimmed == "":
			fence = opening
			endParagraph()
		case paragraph.Len() > 0 || !strings.HasPrefix(line, "    ") && !strings.HasPrefix(line, "\t"):
			paragraph.WriteString(line)
		}
	}
	endParagraph()
	return prose.String()
}

func openingFence(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	label := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(label, "`") {
		return ""
	}
	return line[:len(line)-len(label)]
}

// withoutSpans drops what lies between two runs of equally many backticks.
func withoutSpans(paragraph string) string {
	runAt := func(at int) int { return len(paragraph[at:]) - len(strings.TrimLeft(paragraph[at:], "`")) }
	lastRun := map[int]int{} // by length, which tells in one step whether a span is closed
	for at := 0; at < len(paragraph); at++ {
		if length := runAt(at); length > 0 {
			lastRun[length] = at
			at += length
		}
	}
	var prose strings.Builder
	open := 0
	for at := 0; at < len(paragraph); {
		length := runAt(at)
		switch {
		case length == 0 && open == 0:
			prose.WriteByte(paragraph[at])
		case length == open:
			open = 0
			prose.WriteByte(' ')
		case open == 0 && lastRun[length] > at:
			open = length
		case open == 0:
			prose.WriteByte(' ')
		}
		at += max(length, 1)
	}
	return prose.String()
}
