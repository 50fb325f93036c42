package secret

import (
	"regexp"
	"strings"
)

// These go by a value's whole shape, since a password may begin with any mark, or hold one.
var (
	reference = regexp.MustCompile(`^(?:\$(?:[A-Z_][A-Z0-9_]*|[A-Za-z_]+\d?|env:\w+)(?:$|[/\[]|->|\.[a-z])|\$\{[\w{]|\$\([A-Za-z]+(?:$|[ _)])|\{\{|` +
		`%(?:[A-Za-z_]+\d?%|\(\w+\)s|[sv])$|[<\[{#]\{?[A-Za-z][A-Za-z_. -]*\d?[>\]}]?$|<%|\[?["']|\.{3}|•)`)
	standIn = regexp.MustCompile(`^(?i:your[a-z_ -]*$|https?://|process\.|os\.|(?:string|boolean|number|object|optional|required|undefined|unknown|` +
		`hidden|redacted|missing|invalid|incorrect|base64|sha\d+|bcrypt|argon2\w*|varchar|pbkdf2)$)|^[a-z]\w*(?:\.[A-Za-z_]+)+$`)
	path   = regexp.MustCompile(`^(?:~|\.\.?)/[\w./-]+$|^(?:/[\w.-]+){2,}/?$|^\.[a-z.]+$`)
	member = regexp.MustCompile(`^[A-Za-z_]\w*(?:\??\.[A-Za-z_]\w*)+$`)
	slug   = regexp.MustCompile(`^(?:[A-Za-z]+\d{0,2}|\d+)(?:[-_:./](?:[A-Za-z]+\d{0,2}|\d+))+$`)
	// call is the start of a call, an index or a generic type. Its closing bracket may have been taken for punctuation.
	call      = regexp.MustCompile(`^[&*!]?([A-Za-z_][\w.:?]*!?)(?:[(\[]|<[A-Za-z, <]+(?:>|$))`)
	afterCall = regexp.MustCompile(`[)\]][A-Za-z0-9]`)
)

// isLiteral is false of a variable, a placeholder, a path and a word of a language.
func isLiteral(value string) bool {
	return !reference.MatchString(value) && !standIn.MatchString(value) && (!path.MatchString(value) || value[0] == '/' && !readsAsWords(value))
}

// isCode is true of an expression, which a value in quotes or in an address never is.
func isCode(value string, variable bool) bool {
	match := call.FindStringSubmatch(value)
	if match == nil || afterCall.MatchString(value) || numbersIn(match[1]) > 1 && !readsAsWords(match[1]) {
		return false
	}
	return !variable || strings.Contains(match[1], ".") || !hasDigit(value)
}
