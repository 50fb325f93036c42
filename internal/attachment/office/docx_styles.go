package office

import (
	"cmp"
	"strconv"
	"strings"
)

// maxStyleChain bounds a chain of styles, which in a damaged file is a ring.
const maxStyleChain = 16

// docxStyles tells from styles and numbering what a paragraph is.
type docxStyles struct {
	byID  map[string]docxStyle
	lists map[string]*list
	// levels holds the list level that names a style as its own.
	levels map[string]int
}

// docxStyle is what one style, or a paragraph itself, sets.
type docxStyle struct {
	basedOn, listID string
	// level and heading are -1 where they are inherited.
	level, heading int
	run            look
}

func readDocxStyles(main *part) *docxStyles {
	s := &docxStyles{byID: map[string]docxStyle{}, lists: map[string]*list{}, levels: map[string]int{}}
	for n := range main.related("styles").root().all("style") {
		style := paragraphStyle(n.at("pPr"))
		style.basedOn, style.run = n.at("basedOn").attr("val"), runLook(n.at("rPr"), look{})
		// The names of built-in styles are English in every language.
		name := strings.ToLower(n.at("name").attr("val"))
		if level, err := strconv.Atoi(strings.TrimPrefix(name, "heading ")); err == nil && strings.HasPrefix(name, "heading ") {
			style.heading = level
		} else if name == "title" {
			style.heading = 1
		}
		s.byID[n.attr("styleId")] = style
	}
	s.readLists(main.related("numbering").root())
	return s
}

func paragraphStyle(properties *node) docxStyle {
	style := docxStyle{
		basedOn: properties.at("pStyle").attr("val"),
		listID:  properties.at("numPr", "numId").attr("val"),
		level:   properties.at("numPr", "ilvl").number("val", -1),
		heading: -1,
	}
	if level := properties.at("outlineLvl").number("val", -1); level >= 0 {
		style.heading = headingOfOutline(level)
	}
	return style
}

// headingOfOutline reads Word's outline level, where 9 is body text.
func headingOfOutline(level int) int { return (min(level, 9) + 1) % 10 }

func (s *docxStyles) readLists(numbering *node) {
	definitions, byStyle := map[string]*list{}, map[string]*list{}
	for n := range numbering.all("abstractNum") {
		definition := newList()
		s.readLevels(definition, n)
		definitions[n.attr("abstractNumId")] = definition
		if style := n.at("styleLink").attr("val"); style != "" {
			byStyle[style] = definition
		}
	}
	for n := range numbering.all("abstractNum") {
		if linked := byStyle[n.at("numStyleLink").attr("val")]; linked != nil {
			definitions[n.attr("abstractNumId")] = linked
		}
	}
	for n := range numbering.all("num") {
		definition := definitions[n.at("abstractNumId").attr("val")]
		if definition == nil || n.attr("numId") == "0" {
			continue
		}
		instance := *definition
		s.readLevels(&instance, n)
		for override := range n.all("lvlOverride") {
			if i, start := override.number("ilvl", 0), override.at("startOverride"); start != nil && i >= 0 && i < listLevels {
				instance.levels[i].start, instance.restarts[i] = start.number("val", 0), true
			}
		}
		s.lists[n.attr("numId")] = &instance
	}
}

func (s *docxStyles) readLevels(l *list, parent *node) {
	for n := range parent.all("lvl") {
		if i := n.number("ilvl", 0); i >= 0 && i < listLevels {
			l.levels[i] = listLevel{n.at("start").number("val", 0), n.at("numFmt").attr("val"), n.at("lvlText").attr("val"), n.at("isLgl").isOn()}
			if style := n.at("pStyle").attr("val"); style != "" {
				s.levels[style] = i
			}
		}
	}
}

func (s *docxStyles) outline(properties *node) outline {
	style := paragraphStyle(properties)
	for id, n := style.basedOn, 0; n < maxStyleChain; n++ {
		base, ok := s.byID[id]
		if !ok {
			break
		}
		style.listID = cmp.Or(style.listID, base.listID)
		if style.heading < 0 {
			style.heading = base.heading
		}
		if style.level < 0 {
			style.level = base.level
		}
		if level, ok := s.levels[id]; ok && style.level < 0 {
			style.level = level
		}
		id = base.basedOn
	}
	return outline{style.heading, s.lists[style.listID], style.level}
}

func (s *docxStyles) look(properties *node) look {
	return runLook(properties, s.byID[properties.at("rStyle").attr("val")].run)
}

func runLook(properties *node, inherited look) look {
	if position := properties.at("vertAlign").attr("val"); position != "" {
		inherited.raised, inherited.lowered = position == "superscript", position == "subscript"
	}
	if single, double := properties.at("strike"), properties.at("dstrike"); single != nil || double != nil {
		inherited.struck = single.isOn() || double.isOn()
	}
	return inherited
}
