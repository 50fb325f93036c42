package main

import "image"

// form is what differs between the main window and Quick ask.
type form struct {
	page           string
	size, smallest image.Point
	// floats puts the window over all others, always in the same place.
	floats bool
}

var (
	mainForm  = form{page: "index.html", size: image.Pt(defaultWidth, defaultHeight), smallest: image.Pt(minWidth, minHeight)}
	quickForm = form{page: "quick.html", size: image.Pt(620, 200), smallest: image.Pt(minWidth, 160), floats: true}
)

// firstPlace is where the window opens. One that floats goes a little above the middle of the first screen.
func (w *Window) firstPlace(screens []image.Rectangle) placement {
	if !w.form.floats {
		return w.placement.last().within(screens)
	}
	place := placement{Width: w.form.size.X, Height: w.form.size.Y}
	if len(screens) > 0 {
		place.X = screens[0].Min.X + max(0, screens[0].Dx()-place.Width)/2
		place.Y = screens[0].Min.Y + max(0, screens[0].Dy()-place.Height)/3
	}
	return place
}
