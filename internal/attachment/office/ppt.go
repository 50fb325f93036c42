package office

import "parley/internal/fault"

// The kinds of record in a presentation, after their names in [MS-PPT].
const (
	pptDocument         = 0x03E8
	pptSlide            = 0x03EE
	pptSlideAtom        = 0x03EF
	pptSlidePersist     = 0x03F3
	pptSlideShowInfo    = 0x03F9
	pptDrawing          = 0x040C
	pptPlaceholder      = 0x0BC3
	pptOutlineTextRef   = 0x0F9E
	pptTextHeader       = 0x0F9F
	pptTextChars        = 0x0FA0
	pptStyleTextProp    = 0x0FA1
	pptTextBytes        = 0x0FA8
	pptStyleTextProp9   = 0x0FAC
	pptString           = 0x0FBA
	pptHyperlinkAtom    = 0x0FD3
	pptHyperlink        = 0x0FD7
	pptSlideNumberMeta  = 0x0FD8
	pptHeadersFooters   = 0x0FD9
	pptHeadersFlags     = 0x0FDA
	pptTextLinkRange    = 0x0FDF
	pptSlideList        = 0x0FF0
	pptInteractiveInfo  = 0x0FF2
	pptInteractiveAtom  = 0x0FF3
	pptUserEdit         = 0x0FF5
	pptDateTimeMeta     = 0x0FF7
	pptGenericDateMeta  = 0x0FF8
	pptHeaderMeta       = 0x0FF9
	pptFooterMeta       = 0x0FFA
	pptRTFDateTimeMeta  = 0x1015
	pptBinaryTagData    = 0x138B
	pptPersistDirectory = 0x1772
	pptComment          = 0x2EE0
)

type ppt struct {
	*reading
	stream blob
	// offsets says where the newest copy of each object lies. Older saves leave stale ones in the stream.
	offsets map[int]int
	links   map[int]string
}

// pptPage is a slide or a notes page, as the document lists it.
type pptPage struct {
	objectID, id int
	// outline holds the texts of placeholders that are stored with the list.
	outline [][]record
}

func readPpt(r *reading, file compound) {
	const slideList, notesList, slideFooters = 0, 2, 3
	p := &ppt{reading: r, stream: file.stream("PowerPoint Document"), offsets: map[int]int{}, links: map[int]string{}}
	document := p.object(p.readDirectory(file.stream("Current User")))
	if document.kind != pptDocument {
		panic(damaged("the presentation has no document"))
	}
	for link := range document.all(pptHyperlink) {
		p.links[link.find(pptHyperlinkAtom).data.i32(0)] = stringOf(link, 1)
	}
	var footers record
	for found := range document.all(pptHeadersFooters) {
		if found.instance == slideFooters {
			footers = found
		}
	}
	notes := map[int]pptPage{}
	for _, page := range pages(document, notesList) {
		notes[page.id] = page
	}
	commonFooter := footerOf(footers)
	for _, page := range pages(document, slideList) {
		p.readSlide(page, notes, commonFooter)
	}
}

// readDirectory follows the saves from the newest back, and returns the id of the document.
func (p *ppt) readDirectory(currentUser blob) (documentID int) {
	const encryptedToken, plainEditSize = "\xdf\xc4\xd1\xf3", 28
	if string(currentUser.slice(12, 4)) == encryptedToken {
		panic(fault.Encrypted())
	}
	for offset, seen := currentUser.i32(16), map[int]bool{}; offset != 0 && !seen[offset]; {
		edit := recordAt(p.stream, offset)
		if edit.kind != pptUserEdit {
			panic(damaged("no save is recorded at %d", offset))
		}
		if len(seen) == 0 {
			if len(edit.data) > plainEditSize && edit.data.i32(plainEditSize) > 0 { // It names a CryptSession.
				panic(fault.Encrypted())
			}
			documentID = edit.data.i32(16)
		}
		directory := recordAt(p.stream, edit.data.i32(12))
		if directory.kind != pptPersistDirectory {
			panic(damaged("the save at %d has no directory", offset))
		}
		p.consume(len(directory.data))
		for entries := directory.data; len(entries) > 0; {
			head := entries.take(4).i32(0)
			for i := range head >> 20 & 0xFFF {
				id, place := head&0xFFFFF+i, entries.take(4).i32(0)
				if _, isNewer := p.offsets[id]; !isNewer {
					p.offsets[id] = place
				}
			}
		}
		seen[offset], offset = true, edit.data.i32(8)
	}
	return documentID
}

func (p *ppt) object(id int) record {
	offset, ok := p.offsets[id]
	if !ok {
		panic(damaged("object %d is missing", id))
	}
	found := recordAt(p.stream, offset)
	p.consume(len(found.data))
	return found
}

func pages(document record, instance int) (found []pptPage) {
	for list := range document.all(pptSlideList) {
		if list.instance != instance {
			continue
		}
		for r := range list.children() {
			if r.kind == pptSlidePersist {
				found = append(found, pptPage{objectID: r.data.i32(0), id: r.data.i32(12)})
			} else if len(found) > 0 {
				page := &found[len(found)-1]
				if r.kind == pptTextHeader || len(page.outline) == 0 {
					page.outline = append(page.outline, nil)
				}
				page.outline[len(page.outline)-1] = append(page.outline[len(page.outline)-1], r)
			}
		}
	}
	return found
}

func (p *ppt) readSlide(page pptPage, notes map[int]pptPage, footer string) {
	const hiddenFlag = 4
	content, s := p.object(page.objectID), &slide{}
	if content.kind != pptSlide {
		panic(damaged("object %d is no slide", page.objectID))
	}
	if show := content.find(pptSlideShowInfo).data; len(show) >= 12 {
		s.hidden = show.u16(10)&hiddenFlag != 0
	}
	shapes := pptShapes{ppt: p, page: page, slide: s}
	shapes.read(content.find(pptDrawing), 0)
	if own := content.find(pptHeadersFooters); own.data != nil {
		footer = footerOf(own)
	}
	s.body.block(p.content(footer))
	for tag := range content.all(pptBinaryTagData) {
		for comment := range tag.all(pptComment) {
			s.body.block(p.comment(stringOf(comment, 0), stringOf(comment, 1)))
		}
	}
	if notesPage, ok := notes[content.find(pptSlideAtom).data.i32(16)]; ok {
		shapes = pptShapes{ppt: p, page: notesPage, slide: &slide{}, isNotes: true}
		shapes.read(p.object(notesPage.objectID).find(pptDrawing), 0)
		s.notes = shapes.slide.body.String()
	}
	p.addSlide(s)
}

func footerOf(settings record) string {
	const shownFlag, footerString = 0x20, 2
	if flags := settings.find(pptHeadersFlags).data; len(flags) < 4 || flags.u16(2)&shownFlag == 0 {
		return ""
	}
	return stringOf(settings, footerString)
}

func stringOf(parent record, instance int) string {
	for text := range parent.all(pptString) {
		if text.instance == instance {
			return printable(text.data.utf16())
		}
	}
	return ""
}
