package office

import "cmp"

// shapes reads a tree of DrawingML shapes in the order in which they are drawn.
func (p *part) shapes(s *slide, tree *node) {
	for _, n := range tree.elements() {
		switch n.name {
		case "sp":
			p.shape(s, n)
		case "pic":
			s.body.block(p.picture(altTextOf(n.find("cNvPr"))))
		case "oleObj":
			s.body.block(p.picture(n.attr("name")))
		case "tbl":
			s.body.block(p.shapeTable(n))
		case "chart", "relIds":
			s.body.block(p.graphic(n, false))
		default:
			p.shapes(s, n)
		}
	}
}

func (p *part) shape(s *slide, n *node) {
	role := ""
	if placeholder := n.at("nvSpPr", "nvPr", "ph"); placeholder != nil {
		role = cmp.Or(placeholder.attr("type"), "obj")
	}
	switch role {
	case "sldNum", "sldImg":
	case "title", "ctrTitle":
		s.setTitle(p.textBody(n.at("txBody"), false))
	default:
		// Content placeholders inherit bullets from nearly every master.
		text := p.textBody(n.at("txBody"), role == "obj")
		target := p.address(n.at("nvSpPr", "cNvPr", "hlinkClick").attr("id"))
		p.produce(len(target))
		s.body.block(link(text, target))
	}
}

func (p *part) shapeTable(table *node) string {
	var cells []cell
	row := 0
	for tr := range table.all("tr") {
		column := 0
		for tc := range tr.all("tc") {
			if !isTrue(tc.attr("hMerge")) && !isTrue(tc.attr("vMerge")) {
				cells = append(cells, cell{row, column, p.textBody(tc.at("txBody"), false)})
			}
			column++
		}
		row++
	}
	return p.table(cells, false)
}

func (p *part) textBody(body *node, bulleted bool) string {
	var out shapeText
	text := line{reading: p.reading}
	for paragraph := range body.all("p") {
		for _, n := range paragraph.children {
			switch n.name {
			case "r", "fld":
				if n.attr("type") != "slidenum" {
					text.write(n.at("t").value(), p.shapeLook(n.at("rPr")))
				}
			case "br":
				text.write("\n", look{})
			case "m":
				text.write(equation(n.find("oMath")), look{})
			}
		}
		properties := paragraph.at("pPr")
		b := bullet{shown: bulleted && properties.at("buNone") == nil}
		if auto := properties.at("buAutoNum"); auto != nil {
			b = bullet{true, auto.attr("type"), auto.number("startAt", 1)}
		} else if properties.at("buChar") != nil || properties.at("buBlip") != nil {
			b.shown = true
		}
		out.paragraph(text.take(), properties.number("lvl", 0), b)
	}
	return out.String()
}

func (p *part) shapeLook(properties *node) look {
	baseline, strike := properties.number("baseline", 0), properties.attr("strike")
	return look{
		struck: strike != "" && strike != "noStrike", raised: baseline > 0, lowered: baseline < 0,
		target: p.address(properties.at("hlinkClick").attr("id")),
	}
}
