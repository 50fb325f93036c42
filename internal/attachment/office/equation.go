package office

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// equation writes Office Math on one line, as in (a+b)/2 or x^2.
func equation(n *node) string {
	if n == nil {
		return ""
	}
	operand := func(name string) string {
		text := equation(n.at(name))
		if utf8.RuneCountInString(text) > 1 {
			return "(" + text + ")"
		}
		return text
	}
	script := func(sign, name string) string {
		if text := operand(name); text != "" {
			return sign + text
		}
		return ""
	}
	setting := func(name, otherwise string) string {
		if set := n.at(n.name+"Pr", name); set != nil {
			return set.attr("val")
		}
		return otherwise
	}
	each := func(name, separator string) string {
		var texts []string
		for _, child := range n.children {
			if child.name == cmp.Or(name, child.name) {
				texts = append(texts, equation(child))
			}
		}
		return strings.Join(texts, separator)
	}
	switch n.name {
	case "t":
		return n.text
	case "del", "moveFrom":
		return ""
	case "f":
		return operand("num") + "/" + operand("den")
	case "sSub", "sSup", "sSubSup":
		return operand("e") + script("_", "sub") + script("^", "sup")
	case "limLow":
		return each("e", "") + script("_", "lim")
	case "limUpp":
		return each("e", "") + script("^", "lim")
	case "rad":
		return script("^", "deg") + "√" + operand("e")
	case "nary":
		return setting("chr", "∫") + script("_", "sub") + script("^", "sup") + " " + each("e", "")
	case "d":
		// The separator is cut to one character, as it is written once for every element.
		separator := []rune(setting("sepChr", "|"))
		return setting("begChr", "(") + each("e", string(separator[:min(len(separator), 1)])) + setting("endChr", ")")
	case "acc":
		return each("e", "") + setting("chr", "\u0302")
	case "func":
		return each("fName", "") + " " + each("e", "")
	case "m":
		return each("mr", "; ")
	case "mr":
		return each("e", ", ")
	case "eqArr":
		return each("e", "; ")
	}
	return each("", "")
}
