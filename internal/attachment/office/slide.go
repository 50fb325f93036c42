package office

import (
	"strconv"
	"strings"
)

// slide gathers what the readers of ppt and pptx find on a slide, or a sheet's drawing.
type slide struct {
	title  string
	hidden bool
	body   flow
	notes  string
}

func (s *slide) setTitle(text string) {
	if s.title == "" {
		s.title = oneLine(text)
	} else {
		s.body.block(text)
	}
}

func (r *reading) addSlide(s *slide) {
	title := "Slide " + strconv.Itoa(r.parts+1)
	if s.title != "" {
		title += ": " + s.title
	}
	r.beginPart(title, s.hidden)
	r.out.block(s.body.String())
	r.out.labelled("Notes", s.notes)
}

// bullet is how a paragraph of a shape is marked.
type bullet struct {
	shown bool
	// scheme is a name of ECMA-376's ST_TextAutonumberScheme, and "" for a plain bullet.
	scheme string
	start  int
}

// shapeText joins the paragraphs of one shape and numbers them.
type shapeText struct {
	flow
	counts  [listLevels]int
	bullets [listLevels]bullet
}

func (t *shapeText) paragraph(text string, level int, b bullet) {
	if strings.TrimSpace(text) == "" {
		return
	}
	level = min(max(level, 0), listLevels-1)
	if t.counts[level]++; t.bullets[level] != b {
		t.counts[level], t.bullets[level] = 1, b
	}
	clear(t.bullets[level+1:])
	switch {
	case !b.shown:
		t.block(text)
	case b.scheme == "":
		t.item(level, "-", text)
	default:
		t.item(level, autoNumber(b.start+t.counts[level]-1, b.scheme), text)
	}
}

func autoNumber(n int, scheme string) string {
	style := "decimal"
	for _, known := range [][2]string{
		{"alphaLc", "lowerLetter"}, {"alphaUc", "upperLetter"}, {"romanLc", "lowerRoman"}, {"romanUc", "upperRoman"},
		{"circleNum", "decimalEnclosedCircle"}, {"ea1", "chineseCounting"},
	} {
		if strings.HasPrefix(scheme, known[0]) {
			style = known[1]
		}
	}
	switch label := numeral(n, style); {
	case strings.HasSuffix(scheme, "ParenBoth"):
		return "(" + label + ")"
	case strings.HasSuffix(scheme, "ParenR"):
		return label + ")"
	case strings.HasSuffix(scheme, "Plain"):
		return label
	default:
		return label + "."
	}
}
