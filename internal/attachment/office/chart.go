package office

import (
	"cmp"
	"strconv"
	"strings"
)

// graphic returns the text of the chart or the SmartArt that n refers to.
func (p *part) graphic(n *node, inTable bool) string {
	if n.name == "relIds" {
		return p.diagram(p.follow(p.byID[n.attr("dm")]).root())
	}
	return p.chart(p.follow(p.byID[n.attr("id")]).root(), inTable)
}

func (r *reading) diagram(data *node) string {
	var out flow
	out.block(mark("Diagram", ""))
	for point := range data.at("ptLst").all("pt") {
		out.item(0, "-", r.content(paragraphsOf(point.at("t"))))
	}
	return out.String()
}

// chart gives the titles, and the values as they were last drawn.
func (r *reading) chart(space *node, inTable bool) string {
	var titles []string
	for title := range space.all("title") {
		if text := oneLine(paragraphsOf(title) + title.joined("v", " ")); text != "" {
			titles = append(titles, text)
		}
	}
	date1904 := space.at("date1904").isOn()
	var cells []cell
	column, lastCategories := 0, ""
	addColumn := func(heading string, points []cell) {
		cells = append(cells, cell{0, column, r.content(heading)})
		for _, point := range points {
			cells = append(cells, cell{point.row + 1, column, r.content(point.text)})
		}
		column++
	}
	for series := range space.all("ser") {
		categories := cmp.Or(series.at("cat"), series.at("xVal"))
		if key := categories.joined("v", "\n"); key != lastCategories {
			addColumn("", chartPoints(categories, date1904))
			lastCategories = key
		}
		name := cmp.Or(series.at("tx").joined("v", " "), "Series "+strconv.Itoa(series.at("idx").number("val", 0)+1))
		addColumn(name, chartPoints(cmp.Or(series.at("val"), series.at("yVal")), date1904))
	}
	// The kinds of chart added in Office 2016 keep their values apart from their series.
	for level := range space.at("chartData").all("lvl") {
		addColumn(level.attr("name"), chartPoints(level, date1904))
	}
	return r.content(mark("Chart", strings.Join(titles, "; "))) + "\n\n" + r.table(cells, inTable)
}

func chartPoints(cache *node, date1904 bool) (points []cell) {
	code := cmp.Or(cache.find("formatCode").value(), cache.attr("formatCode"))
	format := parseNumberFormat(code)
	for point := range cache.all("pt") {
		text := cmp.Or(point.at("v"), point).text
		if value, err := strconv.ParseFloat(text, 64); err == nil && code != "" {
			text = format.apply(value, date1904)
		}
		points = append(points, cell{row: max(point.number("idx", 0), 0), text: printable(text)})
	}
	return points
}

// paragraphsOf is the bare text of DrawingML paragraphs.
func paragraphsOf(body *node) string {
	var lines []string
	for paragraph := range body.all("p") {
		lines = append(lines, paragraph.joined("t", ""))
	}
	return printable(strings.Join(lines, "\n"))
}

func altTextOf(properties *node) string {
	return cmp.Or(properties.attr("descr"), properties.attr("title"))
}
