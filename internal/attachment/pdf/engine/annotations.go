package engine

import (
	"cmp"
	"math"
	"strings"

	"parley/internal/attachment/pdf/layout"
)

// Annotations returns the page's filled form fields, each as a word in its place, and its comments.
func (p *Page) Annotations() (fields []layout.Word, comments []string) {
	const link, popup, file, widget, hidden = 2, 16, 17, 20, 1 << 1
	for i := range p.call("FPDFPage_GetAnnotCount", p.handle) {
		annotation := p.call("FPDFPage_GetAnnot", p.handle, i)
		kind := p.call("FPDFAnnot_GetSubtype", annotation)
		if kind == file {
			p.Files++
		}
		switch {
		case kind == link || kind == popup || p.call("FPDFAnnot_GetFlags", annotation)&hidden != 0:
		case kind == widget:
			if text := p.field(annotation); text != "" {
				fields = append(fields, p.placed(text, annotation))
			}
		default:
			if text := p.comment(annotation); text != "" {
				comments = append(comments, text)
			}
		}
		p.call("FPDFPage_CloseAnnot", annotation)
	}
	return fields, comments
}

func (p *Page) comment(annotation int) string {
	entry := func(key string) string {
		return layout.Clean(p.callString("FPDFAnnot_GetStringValue", annotation, p.key(key)))
	}
	text, label := entry("Contents"), "Comment"
	if author := entry("T"); author != "" {
		label += " by " + author
	}
	return labelled(label, text)
}

func (p *Page) field(annotation int) string {
	const checkBox, radioButton, comboBox, listBox, text, password = 2, 3, 4, 5, 6, 1 << 13
	form := p.form()
	get := func(function string) string { return layout.Clean(p.callString(function, form, annotation)) }
	var value string
	switch p.call("FPDFAnnot_GetFormFieldType", form, annotation) {
	case checkBox, radioButton:
		if p.call("FPDFAnnot_IsChecked", form, annotation) != 0 {
			value = "☑ " + get("FPDFAnnot_GetFormFieldExportValue")
		}
	case comboBox, listBox:
		value = cmp.Or(p.chosen(form, annotation), get("FPDFAnnot_GetFormFieldValue"))
	case text:
		// A viewer shows a password as dots.
		if p.call("FPDFAnnot_GetFormFieldFlags", form, annotation)&password == 0 {
			value = get("FPDFAnnot_GetFormFieldValue")
		}
	}
	return labelled(cmp.Or(get("FPDFAnnot_GetFormFieldAlternateName"), get("FPDFAnnot_GetFormFieldName"), "Field"), value)
}

// chosen returns a list's choices as they are shown, since the stored value may be only a code.
func (p *Page) chosen(form, annotation int) string {
	var labels []string
	for i := range p.call("FPDFAnnot_GetOptionCount", form, annotation) {
		if p.call("FPDFAnnot_IsOptionSelected", form, annotation, i) != 0 {
			labels = append(labels, p.callString("FPDFAnnot_GetOptionLabel", form, annotation, i))
		}
	}
	return layout.Clean(strings.Join(labels, ", "))
}

func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return "[" + label + ": " + value + "]"
}

// placed puts text on the first line of an annotation's box, upright as the page is shown.
func (p *Page) placed(text string, annotation int) layout.Word {
	const size = 10
	p.call("FPDFAnnot_GetRect", annotation, p.scratch)
	box, turns := p.rect(), p.call("FPDFPage_GetRotation", p.handle)
	length, height := box.width(), box.height()
	if turns%2 == 1 {
		length, height = height, length
	}
	sin, cos := math.Sincos(float64(turns) * math.Pi / 2)
	rise := max(0, height/2-size)
	return layout.Word{
		Text: text, Size: size, Length: length, Along: layout.Point{X: cos, Y: sin},
		Start: layout.Point{X: (box.Left+box.Right-length*cos)/2 - rise*sin, Y: (box.Bottom+box.Top-length*sin)/2 + rise*cos},
	}
}
