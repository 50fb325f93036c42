package office

// docDrawings holds the floating shapes that have not been reached yet.
type docDrawings struct {
	// anchors gives the id of the shape that is anchored at a position.
	anchors map[int]int
	// groups holds, by that id, the shape and any that are grouped under it.
	groups   map[int][]docShape
	boxes    map[int]textRange
	boxOrder []int
}

type docShape struct {
	id int
	shapeInfo
}

func (d *doc) readDrawings() {
	const anchorSize, boxSize = 26, 22
	d.drawings = docDrawings{anchors: map[int]int{}, groups: map[int][]docShape{}, boxes: map[int]textRange{}}
	for _, place := range [][4]int{{bodyText, fibPlcSpaMom, boxText, fibPlcftxbxTxt}, {headerText, fibPlcSpaHdr, headerBoxText, fibPlcfHdrtxbxTxt}} {
		for _, anchor := range readPLC(d.file.table(place[1]), anchorSize) {
			d.drawings.anchors[d.file.starts[place[0]]+anchor.start] = anchor.value.i32(0)
		}
		boxes := readPLC(d.file.table(place[3]), boxSize)
		for _, box := range boxes[:max(len(boxes)-1, 0)] { // The last is a spare.
			if id, isSpare := box.value.i32(14), box.value.u16(8) != 0; !isSpare {
				d.drawings.boxes[id] = d.within(place[2], box)
				d.drawings.boxOrder = append(d.drawings.boxOrder, id)
			}
		}
	}
	optional(d.readShapes)
}

// readShapes reads an OfficeArtContent: shared data, then drawings that each have one byte before them.
func (d *doc) readShapes() {
	const childFlag = 2
	content := d.file.table(fibDggInfo)
	for offset := recordHeaderSize + len(recordAt(content, 0).data); offset < len(content); {
		drawing, top := recordAt(content, offset+1), 0
		for shape := range drawing.all(artShape) {
			head := shape.find(artShapeID).data
			if head.i32(4)&childFlag == 0 {
				top = head.i32(0)
			}
			d.drawings.groups[top] = append(d.drawings.groups[top], docShape{head.i32(0), describeShape(shape)})
		}
		offset += 1 + recordHeaderSize + len(drawing.data)
	}
}

func (d *doc) takeShapes(position int) []docShape {
	id := d.drawings.anchors[position]
	shapes := d.drawings.groups[id]
	delete(d.drawings.groups, id)
	return shapes
}

func (d *doc) takeBox(id int, inTable bool) string {
	text := d.drawings.boxes[id]
	delete(d.drawings.boxes, id)
	return d.read(text, inTable)
}

func (d *doc) dropDrawing(position int) {
	for _, shape := range d.takeShapes(position) {
		delete(d.drawings.boxes, shape.id)
	}
}

func (s *docStory) anchoredDrawing(position int) {
	inTable := s.inTable || s.doc.paragraphAt(position).depth > 0
	for _, shape := range s.doc.takeShapes(position) {
		s.insert(s.shapeMark(shape.shapeInfo))
		s.floating = append(s.floating, s.doc.takeBox(shape.id, inTable))
	}
}

// inlineObject reads a picture or a form field, which both lie in the Data stream behind a header.
func (s *docStory) inlineObject(format characterFormat) {
	const namedPicture = 0x66
	switch {
	case format.isObject:
		s.insert(s.picture(""))
		return
	case !format.special:
		return
	}
	data := s.doc.file.data
	object := data.slice(format.location, data.i32(format.location))
	content := object.from(object.u16(4))
	if format.isFieldData {
		s.formField(content)
		return
	}
	if object.u16(6) == namedPicture {
		content.take(1 + content.u8(0))
	}
	info := shapeInfo{isPicture: true}
	if shape := recordAt(content, 0); shape.kind == artShape {
		s.consume(len(shape.data))
		info = describeShape(shape)
	}
	if s.inCode == 0 {
		s.insert(s.shapeMark(info))
	}
}

// formField gives the state of a check box or a drop-down list from its FFData.
func (s *docStory) formField(data blob) {
	const checkBoxKind, listKind, unset = 1, 2, 25
	head := data.take(10)
	kind, chosen := head.u16(4)&3, head.u16(4)>>2&0x1F
	if head.i32(0) != -1 || kind != checkBoxKind && kind != listKind {
		return
	}
	skipText := func() { data.take(2*data.u16(0) + 4) }
	skipText()
	if byDefault := data.take(2).u16(0); chosen == unset {
		chosen = byDefault
	}
	if kind == checkBoxKind {
		s.write(checkBox(chosen != 0), look{})
		return
	}
	for range 5 { // Its format, two help texts and two macros.
		skipText()
	}
	for i := range min(data.take(6).u16(2), unset) {
		if entry := data.take(2 * data.take(2).u16(0)); i == chosen {
			s.write(entry.utf16(), look{})
		}
	}
}
