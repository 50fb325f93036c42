package office

import "strings"

// symbol returns the common characters of the fonts that predate Unicode, and
// the replacement character for their other ones.
func symbol(font string, code rune) string {
	var codes, signs string
	switch strings.ToLower(font) {
	case "symbol":
		if strings.ContainsRune(" !#%&()+,./0123456789:;<=>?[]_{|}", code&0xFF) {
			return string(code & 0xFF)
		}
		codes = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-£¥¬®°±³´·¸¹º»ÖÞåò"
		signs = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ−≤∞←→°±≥×•÷≠≡≈√⇒∑∫"
	case "wingdings":
		codes, signs = "JLlnoqx§¨ßàçèûüýþ", "☺☹●■☐☐☒▪☐←→←→✗✓☒☑"
	case "wingdings 2":
		codes, signs = "OPQRST£", "✗✓☒☑☒☒☐"
	default:
		if code < 0xF000 || code > 0xF0FF {
			return string(code)
		}
	}
	for i, c := range []rune(codes) {
		if c == code&0xFF {
			return nth(i+1, signs)
		}
	}
	return "\uFFFD"
}

func checkBox(checked bool) string {
	if checked {
		return "☒"
	}
	return "☐"
}
