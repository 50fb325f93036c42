package layout

import (
	"slices"
	"strings"
	"unicode"
)

// orderRightToLeft puts a line's words, given as they are seen, in the order that they are read.
func orderRightToLeft(parts []string) {
	leftward := func(part string) bool { return strings.ContainsFunc(part, RightToLeft) }
	if !slices.ContainsFunc(parts, leftward) {
		return
	}
	rightward := func(part string) bool { return !leftward(part) && strings.ContainsFunc(part, unicode.IsLetter) }
	main, other := rightward, leftward
	if count(parts, leftward) >= count(parts, rightward) {
		slices.Reverse(parts)
		main, other = leftward, rightward
	}
	for from := 0; from < len(parts); from++ {
		if !other(parts[from]) {
			continue
		}
		last := from
		for i := from; i < len(parts) && !main(parts[i]); i++ {
			if other(parts[i]) {
				last = i
			}
		}
		slices.Reverse(parts[from : last+1])
		from = last
	}
}
