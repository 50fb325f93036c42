package match

import "unicode/utf8"

// maxToken keeps hashes and encoded data from swelling the index.
const maxToken = 16

// Tokens appends those of a folded text to into, each followed by a space. None has an ASCII sign in it.
func Tokens(into, folded []byte) []byte {
	eachToken(folded, func(token []byte, _ bool) { into = append(append(into, token...), ' ') })
	return into
}

// eachToken visits each word and sign, and each unspaced letter together with the next. A token is open if a longer text could lengthen it.
func eachToken(folded []byte, visit func(token []byte, open bool)) {
	var wide [utf8.UTFMax]byte
	for at := 0; at < len(folded); {
		start := at
		r, size := utf8.DecodeRune(folded[at:])
		switch at += size; classOf(r) {
		case word:
			end := at
			for at < len(folded) {
				if r, size = utf8.DecodeRune(folded[at:]); classOf(r) != word {
					break
				} else if at += size; end-start < maxToken {
					end = at
				}
			}
			visit(folded[start:end], at == len(folded) && end-start < maxToken)
		case unspaced:
			if r, size = utf8.DecodeRune(folded[at:]); classOf(r) == unspaced {
				visit(folded[start:at+size], false)
			} else {
				visit(folded[start:at], at == len(folded))
			}
		case sign:
			if r < utf8.RuneSelf {
				r += '！' - '!' // which folding has left unused
			}
			visit(utf8.AppendRune(wide[:0], r), false)
		}
	}
}
