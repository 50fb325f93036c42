package source

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// skimmer walks one line of JSON once, and copies nothing. It is for the largest histories, where
// a parser that passes over a value once for each level above it is too slow. It checks brackets
// and quotes, which is enough to tell a torn line.
type skimmer struct {
	rest string
	bad  bool
}

// skim begins a line. What the skimmer returns is valid only as long as the line is.
func skim(line []byte) skimmer {
	return skimmer{rest: strings.TrimLeft(unsafe.String(unsafe.SliceData(line), len(line)), "\x00")}
}

// peek returns the first byte of the next value or closing bracket, or 0 at the end.
func (s *skimmer) peek() byte {
	for i := range len(s.rest) {
		if c := s.rest[i]; c > ' ' && c != ',' && c != ':' {
			s.rest = s.rest[i:]
			return c
		}
	}
	s.rest, s.bad = "", true
	return 0
}

// enter steps into the next value if it opens with that bracket, and otherwise over it.
func (s *skimmer) enter(bracket byte) bool {
	if s.peek() != bracket {
		s.value()
		return false
	}
	s.rest = s.rest[1:]
	return true
}

// more tells whether the object or array goes on, and otherwise steps out of it.
func (s *skimmer) more() bool {
	c := s.peek()
	if c == '}' || c == ']' {
		s.rest = s.rest[1:]
		return false
	}
	return c != 0
}

// word returns the next string with its escapes left in, which suits keys, ids and names. It is empty for any other value.
func (s *skimmer) word() string {
	if raw := s.value(); len(raw) >= 2 && raw[0] == '"' {
		return raw[1 : len(raw)-1]
	}
	return ""
}

func (s *skimmer) flag() bool { return s.value() == "true" }

// member returns the word under one key of the next value.
func (s *skimmer) member(key string) (word string) {
	for inside := s.enter('{'); inside && s.more(); {
		if s.word() == key {
			word = s.word()
		} else {
			s.value()
		}
	}
	return word
}

// wordAt returns the word under a path of keys, and reads no further.
func wordAt(line []byte, path ...string) string {
	s := skim(line)
	for _, key := range path {
		if !s.enter('{') {
			return ""
		}
		for {
			if !s.more() {
				return ""
			}
			if s.word() == key {
				break
			}
			s.value()
		}
	}
	return s.word()
}

// value returns the JSON of the next value.
func (s *skimmer) value() string {
	first := s.peek()
	text, end := s.rest, 0
	switch first {
	case '"':
		end = stringEnd(text, 0)
	case '{', '[':
		end = bracketEnd(text)
	default:
		for end < len(text) && text[end] > ' ' && text[end] != ',' && text[end] != '}' && text[end] != ']' {
			end++
		}
	}
	if end == 0 {
		s.rest, s.bad = "", true
		return ""
	}
	s.rest = text[end:]
	return text[:end]
}

// stringEnd returns the place after the string that opens at start, or 0 if it is never closed.
func stringEnd(text string, start int) int {
	for at := start + 1; ; at++ {
		n := strings.IndexByte(text[at:], '"')
		if n < 0 {
			return 0
		}
		at += n
		slashes := 0
		for text[at-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return at + 1
		}
	}
}

func bracketEnd(text string) int {
	for at, depth := 0, 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			if at = stringEnd(text, at) - 1; at < 0 {
				return 0
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}

// unescape returns the text of a word.
func unescape(word string) string {
	at := strings.IndexByte(word, '\\')
	if at < 0 {
		return word
	}
	text := make([]byte, 0, len(word))
	for ; at >= 0 && at+1 < len(word); at = strings.IndexByte(word, '\\') {
		c := word[at+1]
		text, word = append(text, word[:at]...), word[at+2:]
		switch c {
		case 'n':
			c = '\n'
		case 't':
			c = '\t'
		case 'r':
			c = '\r'
		case 'b':
			c = '\b'
		case 'f':
			c = '\f'
		case 'u':
			var r rune
			if r, word = cutHex(word); utf16.IsSurrogate(r) && strings.HasPrefix(word, `\u`) {
				if low, rest := cutHex(word[2:]); utf16.DecodeRune(r, low) != utf8.RuneError {
					r, word = utf16.DecodeRune(r, low), rest
				}
			}
			text = utf8.AppendRune(text, r)
			continue
		}
		text = append(text, c)
	}
	text = append(text, word...)
	return unsafe.String(unsafe.SliceData(text), len(text))
}

func cutHex(word string) (r rune, rest string) {
	if len(word) >= 4 {
		if n, err := strconv.ParseUint(word[:4], 16, 16); err == nil {
			return rune(n), word[4:]
		}
	}
	return utf8.RuneError, word
}
