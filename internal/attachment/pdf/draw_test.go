package pdf_test

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"testing"

	"parley/internal/attachment/pdf/pdftest"
)

func draw(t *testing.T, data []byte) (picture image.Image) {
	t.Helper()
	err := reader.Draw(data, []int{1}, func(_ int, encoded []byte, width, height int) (err error) {
		if picture, err = jpeg.Decode(bytes.NewReader(encoded)); err == nil && picture.Bounds().Size() != image.Pt(width, height) {
			t.Errorf("a picture of %v is said to be %d by %d", picture.Bounds(), width, height)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestPagesAreDrawnAtALegibleSize(t *testing.T) {
	for entries, want := range map[string]image.Point{"/Rotate 90": {1600, 1236}, "/MediaBox[0 0 100 1000]": {205, 2048}} {
		if got := draw(t, onePage(pdftest.Page{Entries: entries})).Bounds().Size(); got != want {
			t.Errorf("%s: got %v, want %v", entries, got, want)
		}
	}
}

func TestPagesAreDrawnOnWhiteWithAnnotationsAndValues(t *testing.T) {
	picture := draw(t, onePage(pdftest.Page{Entries: `/MediaBox[0 0 800 400]/Annots[
		<</Subtype/Square/IC[1 0 0]/C[1 0 0]/Rect[0 0 100 100]>>
		<</Subtype/Widget/FT/Tx/T(name)/V(HHHH)/DA(/F1 40 Tf 0 g)/Rect[400 300 700 360]>>]`}))
	if r, g, b, _ := picture.At(800, 450).RGBA(); min(r, g, b) < 0xf000 {
		t.Errorf("the paper is %x %x %x", r, g, b)
	}
	if r, g, b, _ := picture.At(100, 800).RGBA(); r < 0xf000 || max(g, b) > 0x1000 {
		t.Errorf("the red square is %x %x %x", r, g, b)
	}
	for x := 910; x < 1100; x++ {
		if r, _, _, _ := picture.At(x, 160).RGBA(); r < 0x4000 {
			return
		}
	}
	t.Error("the field's value is not drawn")
}

func TestDrawingStopsAtAnError(t *testing.T) {
	full, calls := errors.New("the disk is full"), 0
	each := func(int, []byte, int, int) error { calls++; return full }
	if err := reader.Draw(pdftest.Scan(2), []int{2, 1}, each); !errors.Is(err, full) || calls != 1 {
		t.Errorf("got %v after %d pages", err, calls)
	}
	if err := reader.Draw(pdftest.Scan(2), []int{3}, each); err == nil || calls != 1 {
		t.Errorf("a page past the end: got %v", err)
	}
}
