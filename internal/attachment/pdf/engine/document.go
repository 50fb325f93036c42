package engine

import (
	"cmp"
	"errors"
	"fmt"
)

// ErrLocked is for a file that takes a password or a certificate to open.
var ErrLocked = errors.New("the PDF is locked")

// Document is an open PDF, for one goroutine at a time.
type Document struct {
	*instance
	handle, form int
	// kept are recent pages, still open.
	kept []int

	Pages     int
	Encrypted bool
}

// Rect is an area of a page in points, with y going up.
type Rect struct{ Left, Bottom, Right, Top float64 }

// Contains tells whether a point lies in r.
func (r Rect) Contains(x, y float64) bool {
	return x >= r.Left && x <= r.Right && y >= r.Bottom && y <= r.Top
}

func (r Rect) width() float64  { return r.Right - r.Left }
func (r Rect) height() float64 { return r.Top - r.Bottom }

// Open opens a file in an instance of its own, so that nothing passes from one file to the next.
func (e *Engine) Open(file []byte) (*Document, error) {
	const needsPassword, unknownSecurity = 4, 5
	in, err := e.start(file)
	if err != nil {
		return nil, err
	}
	d := &Document{instance: in}
	if d.handle = d.call("FPDF_LoadCustomDocument", d.call("FPDF_FILEACCESS_Create", len(file), 0), 0); d.handle == 0 {
		defer d.Close()
		code := d.call("FPDF_GetLastError")
		if code == needsPassword || code == unknownSecurity {
			return nil, ErrLocked
		}
		return nil, cmp.Or(d.err, fmt.Errorf("open the PDF: PDFium error %d", code))
	}
	d.Pages = d.call("FPDF_GetPageCount", d.handle)
	d.Encrypted = d.call("FPDF_GetSecurityHandlerRevision", d.handle) >= 0
	if d.err != nil {
		d.Close()
		return nil, d.err
	}
	return d, nil
}

// Repaired tells whether the file's table of objects was broken and had to be rebuilt.
func (d *Document) Repaired() bool {
	return d.call("FPDF_DocumentHasValidCrossReferenceTable", d.handle) == 0
}

// Files counts those attached to the document as a whole.
func (d *Document) Files() int { return d.call("FPDFDoc_GetAttachmentCount", d.handle) }

// Err returns the failure that stopped PDFium, after which the document is of no more use.
func (d *Document) Err() error { return d.err }

// Close frees the document with its instance.
func (d *Document) Close() { _ = d.module.Close(d.ctx) }

// formHandle starts the form filler on first use. It is given no callbacks, so it can run no action.
func (d *Document) formHandle() int {
	if d.form == 0 {
		info := d.allocate(d.call("FPDF_FORMFILLINFO_Size"))
		d.bytes(info, 1)[0] = 1 // version
		d.form = d.call("FPDFDOC_InitFormFillEnvironment", d.handle, info)
	}
	return d.form
}

// Page is a page on loan from WithPage.
type Page struct {
	document *Document
	*instance
	handle int
	// drawn pages hold their decoded pictures.
	drawn bool
	// Bounds is the part of the page that a viewer shows, before any rotation.
	Bounds Rect
	// Files counts those attached to the page, once Annotations has run.
	Files int
}

// WithPage lends a page, counted from 0, to use. What use learnt is only good if there is no error.
func (d *Document) WithPage(index int, use func(*Page)) error {
	p := &Page{document: d, instance: d.instance, handle: d.call("FPDF_LoadPage", d.handle, index)}
	if p.handle == 0 {
		return cmp.Or(d.err, fmt.Errorf("load page %d: it is missing", index+1))
	}
	d.call("FPDF_GetPageBoundingBox", p.handle, d.scratch)
	p.Bounds = d.rect()
	use(p)
	d.release(p)
	return d.err
}

// release keeps a few light pages open, since PDFium frees a font with the last page that uses it
// and would parse it anew for the next.
func (d *Document) release(p *Page) {
	const mostKept, mostObjects = 8, 10_000
	closing := p.handle
	if !p.drawn && d.call("FPDFPage_CountObjects", p.handle) <= mostObjects {
		if d.kept = append(d.kept, p.handle); len(d.kept) <= mostKept {
			return
		}
		closing, d.kept = d.kept[0], d.kept[1:]
	}
	if d.form != 0 {
		d.call("FORM_OnBeforeClosePage", closing, d.form)
	}
	d.call("FPDF_ClosePage", closing)
}

// form returns the form filler once it knows of this page's fields.
func (p *Page) form() int {
	form := p.document.formHandle()
	p.call("FORM_OnAfterLoadPage", p.handle, form)
	return form
}
