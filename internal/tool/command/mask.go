package command

import "regexp"

const masked = "••••••"

var (
	secretName = regexp.MustCompile(`(?i)key|token|secret|pass|credential|auth|cookie|session|private|signature|webhook|dsn|headers|.pwd|(^|_)(pat|pw)($|_)`)
	// secretValue finds the keys of well-known services, and any long run of random-looking characters.
	secretValue = regexp.MustCompile(`(?i:bearer|basic) \S{8}|PRIVATE KEY|\b(sk[-_]|[rp]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_|AKIA|ASIA|AIza|eyJ)[\w-]{8}|[A-Za-z0-9+]{32}`)
	password    = regexp.MustCompile(`(://[^:/@\s]*:)\S+@`)
	parameter   = regexp.MustCompile(`(?i)((?:key|token|secret|password|passwd|pwd|signature|sig)"?\s*[=:]\s*)("[^"]*"|'[^']*'|[^&;\s]+)`)
)

// Mask returns a copy of an environment that is safe to show and to store.
func Mask(env map[string]string) map[string]string {
	shown := make(map[string]string, len(env))
	for name, value := range env {
		value = parameter.ReplaceAllString(password.ReplaceAllString(value, "${1}"+masked+"@"), "${1}"+masked)
		if value != "" && secretName.MatchString(name) && name != "OLDPWD" || secretValue.MatchString(value) {
			value = masked
		}
		shown[name] = value
	}
	return shown
}
