package office

import (
	"strconv"
	"strings"
)

// word is what the readers of doc and docx share: the text that goes after the body.
type word struct {
	*reading
	notes, margins flow
	noteCounts     map[string]int
	seenMargins    map[string]bool
}

// The kinds of note, as they begin a note's label.
const (
	footnote    = ""
	endnote     = "e"
	commentNote = "c"
)

func newWord(r *reading) *word {
	return &word{reading: r, noteCounts: map[string]int{}, seenMargins: map[string]bool{}}
}

// note keeps a note for the end, and returns the reference to it.
func (w *word) note(kind, author, text string) string {
	w.noteCounts[kind]++
	label := "[^" + kind + strconv.Itoa(w.noteCounts[kind]) + "]"
	if kind == commentNote {
		text = w.comment(author, text)
	}
	w.notes.block(label + ": " + strings.ReplaceAll(text, "\n", "\n    "))
	return label
}

// margin keeps a header or a footer, once however many sections repeat it.
func (w *word) margin(label, text string) {
	if !w.seenMargins[label+text] {
		w.seenMargins[label+text] = true
		w.margins.labelled(label, text)
	}
}

func (w *word) finish(body string) {
	w.out.block(body)
	w.out.block(w.margins.String())
	w.out.block(w.notes.String())
}

// outline is a paragraph's place among headings and lists.
type outline struct {
	// heading is 0 for body text.
	heading int
	list    *list
	level   int
}

// story is a stretch of Word text that is read from start to end: the body, a
// note, a header or a text box. Its fields may span paragraphs.
type story struct {
	line
	fields []field
	// inCode counts the open fields whose result has not begun.
	inCode int
	// floating holds the text boxes and charts anchored in the current paragraph.
	floating []string
}

type field struct {
	code      []byte
	hasResult bool
	start     int
}

func (w *word) newStory() *story { return &story{line: line{reading: w.reading}} }

func (s *story) add(text string, as look) {
	if s.inCode == 0 {
		s.write(text, as)
	} else {
		s.addCode(text)
	}
}

func (s *story) addCode(text string) {
	if f := s.innermost(); f != nil && !f.hasResult {
		f.code = append(f.code, text...)
	}
}

func (s *story) innermost() *field {
	if len(s.fields) == 0 {
		return nil
	}
	return &s.fields[len(s.fields)-1]
}

func (s *story) beginField() {
	checkDepth(len(s.fields))
	s.fields = append(s.fields, field{})
	s.inCode++
}

func (s *story) beginResult() {
	if f := s.innermost(); f != nil && !f.hasResult {
		f.hasResult, f.start = true, s.position()
		s.inCode--
	}
}

func (s *story) endField() {
	s.beginResult()
	if f := s.innermost(); f != nil {
		s.linkFrom(f.start, linkTarget(string(f.code)))
		s.fields = s.fields[:len(s.fields)-1]
	}
}

func (s *story) endParagraph(out *flow, place outline) {
	text, label := s.take(), ""
	level := min(max(place.level, 0), listLevels-1)
	if place.list != nil {
		label = place.list.next(level)
		s.produce(len(label))
	}
	switch {
	case strings.TrimSpace(text) == "" && label != "-":
		out.block(label) // The first column of a table is often only numbers.
	case place.heading > 0:
		out.heading(place.heading, strings.TrimPrefix(label, "-")+" "+text)
	case label != "":
		out.item(level, label, text)
	default:
		out.block(text)
	}
	for _, block := range s.floating {
		out.block(block)
	}
	s.floating = nil
	for i := range s.fields {
		s.fields[i].start = 0
	}
}

// linkTarget reads the code HYPERLINK "address" \l "place". A link within the document has no target.
func linkTarget(code string) string {
	arguments, isLink := strings.CutPrefix(strings.TrimSpace(code), "HYPERLINK")
	if !isLink {
		return ""
	}
	var words []string
	for i, piece := range strings.Split(arguments, `"`) {
		if i%2 == 1 {
			words = append(words, piece)
		} else {
			words = append(words, strings.Fields(piece)...)
		}
	}
	address, place := "", ""
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case word == `\l` && i+1 < len(words):
			i++
			place = words[i]
		case word == `\o`, word == `\t`, word == `\*`:
			i++
		case address == "" && (len(word) != 2 || word[0] != '\\'):
			address = strings.ReplaceAll(word, `\\`, `\`)
		}
	}
	return withPlace(address, place)
}

func withPlace(address, place string) string {
	if address == "" || place == "" {
		return address
	}
	return address + "#" + place
}
