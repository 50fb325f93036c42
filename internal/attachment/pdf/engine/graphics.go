package engine

import (
	"image"
	"math"
)

// Size returns the page's size in points, as a viewer shows it.
func (p *Page) Size() (width, height float64) {
	return p.callDouble("FPDF_GetPageWidth", p.handle), p.callDouble("FPDF_GetPageHeight", p.handle)
}

// Draw returns the page on white, with its annotations and form values.
func (p *Page) Draw(width, height int) *image.RGBA {
	const white, withAnnotations, asRGB = -1, 0x01, 0x10
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	bitmap := p.call("FPDFBitmap_Create", width, height, 0)
	if bitmap == 0 && p.err == nil {
		p.err = errNoMemory
	}
	defer p.call("FPDFBitmap_Destroy", bitmap)
	form := p.form()
	p.drawn = true
	p.call("FPDFBitmap_FillRect", bitmap, 0, 0, width, height, white)
	p.call("FPDF_RenderPageBitmap", bitmap, p.handle, 0, 0, width, height, 0, withAnnotations|asRGB)
	p.call("FPDF_FFLDraw", form, bitmap, p.handle, 0, 0, width, height, 0, withAnnotations|asRGB)
	copy(picture.Pix, p.bytes(p.call("FPDFBitmap_GetBuffer", bitmap), len(picture.Pix)))
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 0xff
	}
	return picture
}

// Graphics sums up what a page draws besides text.
type Graphics struct {
	// Pictured is the area of its pictures, as a share of the page's.
	Pictured float64
	// Pictures counts those that are larger than a bullet or an icon.
	Pictures int
	// Segments counts the lines and curves of its shapes.
	Segments int
	// Any is false if the page has no objects or annotations at all.
	Any bool
}

// Graphics looks at the page's objects without drawing them.
func (p *Page) Graphics() Graphics {
	count := p.call("FPDFPage_CountObjects", p.handle)
	graphics := Graphics{Any: count > 0 || p.call("FPDFPage_GetAnnotCount", p.handle) > 0}
	for i := range count {
		p.addObject(&graphics, p.call("FPDFPage_GetObject", p.handle, i), 1/(p.Bounds.width()*p.Bounds.height()))
	}
	return graphics
}

// addObject takes the share of the page that a unit square covers in the object's space.
func (p *Page) addObject(graphics *Graphics, object int, unit float64) {
	const path, picture, group = 2, 3, 5
	scaled := func() float64 {
		p.call("FPDFPageObj_GetMatrix", object, p.scratch)
		m := p.floats()
		return unit * math.Abs(m[0]*m[3]-m[1]*m[2])
	}
	switch p.call("FPDFPageObj_GetType", object) {
	case path:
		graphics.Segments += p.call("FPDFPath_CountSegments", object)
	case picture:
		const icon = 0.002
		share := scaled()
		if graphics.Pictured += share; share > icon {
			graphics.Pictures++
		}
	case group:
		inner := scaled()
		for i := range p.call("FPDFFormObj_CountObjects", object) {
			p.addObject(graphics, p.call("FPDFFormObj_GetObject", object, i), inner)
		}
	}
}
