package wire

import "strings"

const (
	thinkOpen  = "<think>"
	thinkClose = "</think>"
	blank      = " \t\r\n"
)

// thinkSplitter parts a leading <think> block from the answer, wherever the
// chunks happen to break. A tag later in the answer is text.
type thinkSplitter struct {
	write func(PartKind, string)
	state thinkState
	// indent is white space before the first word, and held is what may be the start of a tag.
	indent strings.Builder
	held   string
}

type thinkState int

const (
	undecided thinkState = iota
	beforeThought
	inThought
	beforeAnswer
	inAnswer
)

func (s *thinkSplitter) add(text string) {
	text, s.held = s.held+text, ""
	for text != "" {
		switch s.state {
		case undecided:
			text = s.decide(text)
		case beforeThought, beforeAnswer:
			if text = strings.TrimLeft(text, blank); text != "" {
				s.state++
			}
		case inThought:
			text = s.think(text)
		case inAnswer:
			s.write(Text, text)
			return
		}
	}
}

func (s *thinkSplitter) decide(text string) (rest string) {
	words := strings.TrimLeft(text, blank)
	s.indent.WriteString(text[:len(text)-len(words)])
	if thought, found := strings.CutPrefix(words, thinkOpen); found {
		s.state = beforeThought
		return thought
	}
	if strings.HasPrefix(thinkOpen, words) {
		s.held = words
		return ""
	}
	s.state = inAnswer
	return s.indent.String() + words
}

func (s *thinkSplitter) think(text string) (rest string) {
	thought, answer, closed := strings.Cut(text, thinkClose)
	if closed {
		s.state = beforeAnswer
	} else if at := strings.LastIndexByte(text, '<'); at >= 0 && strings.HasPrefix(thinkClose, text[at:]) {
		thought, s.held = text[:at], text[at:]
	}
	s.write(Reasoning, thought)
	return answer
}

// flush writes what was held back for a tag that never came.
func (s *thinkSplitter) flush() {
	switch {
	case s.held == "":
	case s.state == undecided:
		s.write(Text, s.indent.String()+s.held)
	default:
		s.write(Reasoning, s.held)
	}
	s.held = ""
}
