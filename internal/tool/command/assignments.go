package command

import (
	"encoding/json"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxMasked bounds the work of parsing a line to mask it.
const maxMasked = 64 << 10

var (
	variable = regexp.MustCompile(`^[A-Z_][A-Z\d_]*=`)
	onOrOff  = regexp.MustCompile(`(?i)^(|[01]|true|false|yes|no|on|off)$`)
	// directing finds the variables that say what runs or where it goes, however secret they sound.
	directing = regexp.MustCompile(`(?i)command|cmd|askpass|helper|program|provider|path|file|dir|url|uri|host|sock|opt|args|flags|preload`)
	// opaque is a value that is no command line, path, option or address.
	opaque      = regexp.MustCompile(`^[^\s/.~\\;|<>-][^\s\\;|<>]{5,}$`)
	urlPassword = regexp.MustCompile(`(://[^:/@\s]*:)[^/\\@\s?#]+@`)
)

// holdsSecret reports whether NAME=VALUE has one, masked or not.
func holdsSecret(assignment string) bool {
	name, value, _ := strings.Cut(assignment, "=")
	return strings.Contains(value, masked) || !onOrOff.MatchString(value) && Mask(map[string]string{name: value})[name] != value
}

// Masker returns what hides the secrets that a line assigns to variables, in any text or JSON
// that quotes it. What the line does stays in sight: a value that it could run or expand is left.
func Masker(line string) *strings.Replacer {
	if len(line) > maxMasked || !strings.Contains(line, "=") || strings.ContainsAny(line, "$`") {
		return strings.NewReplacer()
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return strings.NewReplacer()
	}
	var pairs []string
	for node := range syntax.Preorder(file) {
		a, assigns := node.(*syntax.Assign)
		if !assigns || a.Name == nil || a.Value == nil || strings.Count(line, a.Name.Value) > 1 {
			continue
		}
		plain, value := source(line, a), source(line, a.Value)
		shown := urlPassword.ReplaceAllString(plain, "${1}"+masked+"@")
		if bare := strings.Trim(value, `'"`); opaque.MatchString(bare) && !strings.Contains(bare, "://") &&
			!directing.MatchString(a.Name.Value) && holdsSecret(a.Name.Value+"="+bare) {
			shown = strings.TrimSuffix(plain, value) + masked
		}
		if shown != plain {
			pairs = append(pairs, plain, shown, inJSON(plain), inJSON(shown))
		}
	}
	return strings.NewReplacer(pairs...)
}

func inJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)
	return quoted.String()[1 : quoted.Len()-len("\"\n")]
}
