package office

import "slices"

// The kinds of text that a TextHeaderAtom tells.
const (
	textTitle       = 0
	textBody        = 1
	textOther       = 4
	textCenterTitle = 6
	textHalfBody    = 7
	textQuarterBody = 8
)

// pptText is the text of one shape. Its formatting comes as runs that end at positions in units.
type pptText struct {
	kind       int
	units      []uint16
	paragraphs []pptParagraphRun
	characters []pptCharacterRun
	links      []pptLink
	// numbering is indexed by a number that each character run carries.
	numbering []bullet
}

type pptParagraphRun struct {
	end, level int
	bulleted   bool
}

type pptCharacterRun struct {
	end, numbering int
	look           look
}

type pptLink struct {
	start, end int
	target     string
}

func (p *ppt) readText(records []record) *pptText {
	t, target := &pptText{kind: textOther}, ""
	for _, r := range records {
		p.consume(recordHeaderSize + len(r.data))
		switch r.kind {
		case pptTextHeader:
			t.kind = r.data.i32(0)
		case pptTextChars, pptTextBytes:
			t.units = r.data.units(r.kind == pptTextChars)
		case pptStyleTextProp:
			optional(func() { t.readRuns(r.data) })
		case pptInteractiveInfo:
			target = p.linkOf(r)
		case pptTextLinkRange:
			t.links = append(t.links, pptLink{r.data.i32(0), r.data.i32(4), target})
		case pptSlideNumberMeta, pptDateTimeMeta, pptGenericDateMeta, pptHeaderMeta, pptFooterMeta, pptRTFDateTimeMeta:
			// An asterisk holds the place of what PowerPoint fills in.
			if position := r.data.i32(0); position >= 0 && position < len(t.units) {
				t.units[position] = 0
			}
		}
	}
	slices.SortStableFunc(t.links, func(a, b pptLink) int { return a.start - b.start })
	return t
}

func (t *pptText) hasBulletsByDefault() bool {
	return t.kind == textBody || t.kind == textHalfBody || t.kind == textQuarterBody
}

// skipFields passes over optional fields, given as pairs of the mask bits that say one is there and its size.
func skipFields(b *blob, mask int, fields ...int) {
	for pair := range slices.Chunk(fields, 2) {
		if mask&pair[0] != 0 {
			b.take(pair[1])
		}
	}
}

// readRuns reads a StyleTextPropAtom: TextPFException runs, then TextCFException runs.
func (t *pptText) readRuns(b blob) {
	for end := 0; end <= len(t.units); {
		head := b.take(10)
		end += max(head.i32(0), 0)
		run, mask := pptParagraphRun{end, head.u16(4), t.hasBulletsByDefault()}, head.i32(6)
		if mask&0xF != 0 {
			if flags := b.take(2).u16(0); mask&1 != 0 {
				run.bulleted = flags&1 != 0
			}
		}
		t.paragraphs = append(t.paragraphs, run)
		skipFields(&b, mask, 1<<7, 2, 1<<4, 2, 1<<6, 2, 1<<5, 4, 1<<11, 2, 1<<12, 2, 1<<13, 2, 1<<14, 2, 1<<8, 2, 1<<10, 2, 1<<15, 2)
		if hasTabs := mask&(1<<20) != 0; hasTabs {
			b.take(4 * b.take(2).u16(0))
		}
		skipFields(&b, mask, 1<<16, 2, 7<<17, 2, 1<<21, 2)
	}
	for end := 0; end <= len(t.units); {
		head := b.take(8)
		end += max(head.i32(0), 0)
		run, mask := pptCharacterRun{end: end}, head.i32(4)
		if mask&0xFFFF != 0 {
			run.numbering = b.take(2).u16(0) >> 10 & 0xF
		}
		skipFields(&b, mask, 1<<16, 2, 1<<21, 2, 1<<22, 2, 1<<23, 2, 1<<17, 2, 1<<18, 4)
		if hasPosition := mask&(1<<19) != 0; hasPosition {
			position := b.take(2).i16(0)
			run.look = look{raised: position > 0, lowered: position < 0}
		}
		t.characters = append(t.characters, run)
	}
}

// readNumbering reads a StyleTextProp9Atom, where PowerPoint 2000 added numbered lists.
func (t *pptText) readNumbering(b blob) {
	schemes := [...]string{
		"alphaLcPeriod", "alphaUcPeriod", "arabicParenR", "arabicPeriod", "romanLcParenBoth", "romanLcParenR", "romanLcPeriod", "romanUcPeriod",
		"alphaLcParenBoth", "alphaLcParenR", "alphaUcParenBoth", "alphaUcParenR", "arabicParenBoth", "arabicPlain", "romanUcParenBoth", "romanUcParenR",
	}
	for len(b) > 0 {
		mask, entry := b.take(4).i32(0), bullet{scheme: "arabicPeriod", start: 1}
		skipFields(&b, mask, 1<<23, 2)
		if hasSwitch := mask&(1<<25) != 0; hasSwitch {
			entry.shown = b.take(2).u16(0) != 0
		}
		if hasScheme := mask&(1<<24) != 0; hasScheme {
			if scheme := b.take(2).u16(0); scheme < len(schemes) {
				entry.scheme = schemes[scheme]
			}
			entry.start = b.take(2).i16(0)
		}
		t.numbering = append(t.numbering, entry)
		skipFields(&b, b.take(4).i32(0), 1<<20, 4)
		mask = b.take(4).i32(0)
		skipFields(&b, mask, 1<<0, 2, 1<<1, 2, 1<<2, 2, 1<<6, 2, 1<<5, 4)
		if hasSmartTags := mask&(1<<9) != 0; hasSmartTags {
			b.take(4 * b.take(4).i32(0))
		}
	}
}

func (t *pptText) markdown(r *reading) string {
	var out shapeText
	text, end := line{reading: r}, len(t.units)
	paragraphs := append(t.paragraphs, pptParagraphRun{end: end + 1, bulleted: t.hasBulletsByDefault()})
	characters := append(t.characters, pptCharacterRun{end: end + 1})
	links := append(t.links, pptLink{start: end + 1, end: end + 1})
	var current look
	start, numbering := 0, -1
	for position := 0; position <= end; position++ {
		for paragraphs[0].end <= position {
			paragraphs = paragraphs[1:]
		}
		for characters[0].end <= position {
			characters = characters[1:]
		}
		for links[0].end <= position {
			links = links[1:]
		}
		as := characters[0].look
		if links[0].start <= position {
			as.target = links[0].target
		}
		if numbering < 0 {
			numbering = characters[0].numbering
		}
		endsParagraph := position == end || t.units[position] == '\r'
		if as != current || endsParagraph {
			text.write(decodeUnits(t.units[start:position]), current)
			start, current = position, as
		}
		if endsParagraph {
			b := bullet{shown: paragraphs[0].bulleted}
			if b.shown && numbering < len(t.numbering) && t.numbering[numbering].shown {
				b = t.numbering[numbering]
			}
			out.paragraph(text.take(), paragraphs[0].level, b)
			start, numbering = position+1, -1
		}
	}
	return out.String()
}
