package office

import "slices"

// pptShapes reads the drawing of one slide or notes page.
type pptShapes struct {
	*ppt
	page    pptPage
	slide   *slide
	isNotes bool
}

func (s *pptShapes) read(parent record, depth int) {
	checkDepth(depth)
	for r := range parent.children() {
		switch {
		case r.kind == artShape:
			s.shape(r)
		case r.kind == artGroup && describeShape(r.find(artShape)).isTable:
			s.slide.body.block(s.readTable(r))
		case r.isContainer:
			s.read(r, depth+1)
		}
	}
}

func (s *pptShapes) shape(shape record) {
	// The placeholders for the date, the slide's number, the footer and the header.
	const firstMargin, lastMargin = 7, 10
	if placeholder := shape.find(pptPlaceholder).data; s.isNotes && len(placeholder) > 4 &&
		placeholder.u8(4) >= firstMargin && placeholder.u8(4) <= lastMargin {
		return
	}
	s.slide.body.block(s.shapeMark(describeShape(shape)))
	switch text, isTitle := s.textOf(shape); {
	case isTitle && !s.isNotes:
		s.slide.setTitle(text)
	default:
		target := s.linkOf(shape.find(artClientData))
		s.produce(len(target))
		s.slide.body.block(link(text, target))
	}
}

// readTable reads a group of shapes, each of which is a cell or a border.
func (s *pptShapes) readTable(group record) string {
	const tolerance = 4 // In 576ths of an inch.
	var cells []cell
	for shape := range group.all(artShape) {
		anchor := shape.find(artChildAnchor).data
		if text, _ := s.textOf(shape); text != "" && len(anchor) >= 8 {
			cells = append(cells, cell{anchor.i32(4), anchor.i32(0), text})
		} else {
			s.slide.body.block(text)
		}
	}
	snap(cells, rowOf, tolerance)
	snap(cells, columnOf, tolerance)
	return s.table(cells, false)
}

func (s *pptShapes) textOf(shape record) (text string, isTitle bool) {
	box := shape.find(artText)
	records := slices.Collect(box.children())
	if reference := box.find(pptOutlineTextRef).data; reference != nil {
		if i := reference.i32(0); i >= 0 && i < len(s.page.outline) {
			records = s.page.outline[i]
		}
	}
	t := s.readText(records)
	for tag := range shape.all(pptBinaryTagData) {
		optional(func() { t.readNumbering(tag.find(pptStyleTextProp9).data) })
	}
	return t.markdown(s.reading), t.kind == textTitle || t.kind == textCenterTitle
}

func (p *ppt) linkOf(parent record) string {
	if action := parent.find(pptInteractiveAtom).data; len(action) >= 8 {
		return p.links[action.i32(4)]
	}
	return ""
}
