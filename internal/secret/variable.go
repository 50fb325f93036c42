package secret

import "regexp"

var (
	secretName = regexp.MustCompile(`(?i)key|token|secret|pass|credential|auth|cookie|session|private|signature|webhook|dsn|headers|.pwd|(^|_)(pat|pw)($|_)`)
	// suspect is more than prose could bear to have masked.
	suspect   = regexp.MustCompile(`(?i:bearer|basic) \S{8}|PRIVATE KEY|\b(sk[-_]|[rp]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_|AKIA|ASIA|AIza|eyJ)[\w-]{8}|[A-Za-z0-9+]{32}`)
	password  = regexp.MustCompile(`(://[^:/@\s]*:)\S+@`)
	parameter = regexp.MustCompile(`(?i)((?:key|token|secret|password|passwd|pwd|signature|sig)"?\s*[=:]\s*)("[^"]*"|'[^']*'|[^&;\s]+)`)
)

// Variable returns the value of a variable or a header as it may be shown. It is stricter than Text, since few such values are for reading.
func Variable(name, value string) string {
	value = parameter.ReplaceAllString(password.ReplaceAllString(value, "${1}"+Mask+"@"), "${1}"+Mask)
	if value != "" && secretName.MatchString(name) && name != "OLDPWD" || suspect.MatchString(value) {
		return Mask
	}
	return value
}
