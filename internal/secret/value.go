package secret

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	// longestName and longestValue bound the look to either side of a sign.
	longestName  = 24
	longestValue = 256
)

var (
	// A sure name is hardly ever anything else's. A likely one is also that of a map's key, or a parser's token.
	sureNames = []string{
		"apikey", "accesskey", "secretkey", "privatekey", "accountkey", "licensekey", "apitoken", "accesstoken", "authtoken", "bottoken",
		"refreshtoken", "sessiontoken", "secret", "password", "passwd", "passphrase", "credential", "credentials", "密碼", "密码", "金鑰", "密鑰", "密钥",
	}
	sureVariables = []string{"_KEY", "_TOKEN", "_PASS", "_PWD", "_PAT"}
	likelyNames   = []string{"key", "token", "pwd", "sig", "signature", "cookie", "auth", "authorization"}
	// notAValue is a variable, a placeholder, a path or a word of a language.
	notAValue = regexp.MustCompile(`^(?:[$<{%\[/~.•]|(?i:your|string$|https?://|process\.|os\.)|[a-z]\w*(?:\.[A-Za-z_]+)+$)`)
	scheme    = regexp.MustCompile(`^(?i:bearer|basic) +([\w+/.~=-]{8,})`)
	login     = regexp.MustCompile(`^://[^:/@\s]*:([^\s/]+)@`)
	webhook   = regexp.MustCompile(`^://hooks\.slack\.com/services/([\w/]{20,})`)
)

// valuesIn finds the secrets that can be told by what stands before them.
func valuesIn(text string) (found []span) {
	add := func(pattern *regexp.Regexp, at int, fits func(string) bool) {
		if match := pattern.FindStringSubmatchIndex(text[at:min(at+longestValue, len(text))]); match != nil && fits(text[at+match[2]:at+match[3]]) {
			found = append(found, span{at + match[2], at + match[3]})
		}
	}
	for at := 0; at < len(text); at++ {
		switch rest := text[at:]; {
		case rest[0]|0x20 == 'b' && len(rest) > 14 && (strings.EqualFold(rest[:7], "bearer ") || strings.EqualFold(rest[:6], "basic ")):
			add(scheme, at, func(value string) bool { return !readsAsWords(value) || hasDigit(value) && len(value) >= 12 })
		case strings.HasPrefix(rest, "://"):
			add(login, at, isValue)
			add(webhook, at, isValue)
		case rest[0] == '=' || rest[0] == ':' || strings.HasPrefix(rest, "：") || strings.HasPrefix(rest, "是") || strings.HasPrefix(rest, " is "):
			if value, assigned := assignedAt(text, at); assigned {
				found, at = append(found, value), value.to-1
			}
		}
	}
	return found
}

// assignedAt returns the value after a sign, if the name before it is a secret's.
func assignedAt(text string, sign int) (value span, assigned bool) {
	name := strings.TrimRight(text[max(sign-longestName, 0):sign], " \t\"'`*\\]")
	letters := strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	sure := endsIn(letters, sureNames) || endsIn(name, sureVariables)
	if !sure && !endsIn(letters, likelyNames) {
		return value, false
	}
	rest := text[sign:min(sign+longestValue, len(text))]
	after := strings.TrimLeft(strings.TrimPrefix(rest, " is "), "=:：是> \t*\\")
	quoted := after != "" && strings.IndexByte("\"'`", after[0]) >= 0
	ends := func(r rune) bool {
		return r <= ' ' || r > '~' || r < 'a' && strings.IndexByte("\"'`&;,\\", byte(r)) >= 0
	}
	if quoted {
		quote := rune(after[0])
		after, ends = after[1:], func(r rune) bool { return r < ' ' || r == quote }
	}
	value.from = sign + len(rest) - len(after)
	if end := strings.IndexFunc(after, ends); end >= 0 {
		after = after[:end]
	}
	if after = strings.TrimRight(after, `\`); !quoted {
		after = strings.TrimRight(after, ".)]}*")
	}
	value.to = value.from + len(after)
	switch variable := text[sign] == '=' && name[len(name)-1] < 'a' && text[sign-1] != ' '; {
	case !sure:
		return value, len(after) >= 16 && hasDigit(after) && !strings.Contains(after, " ") && isValue(after)
	case len(after) < 6 || !isValue(after):
		return value, false
	default:
		return value, variable || hasDigit(after) || quoted && !names.MatchString(after) && !strings.Contains(after, " ") || !readsAsWords(after)
	}
}

func endsIn(text string, ends []string) bool {
	return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(text, end) })
}

func isValue(text string) bool {
	return !strings.ContainsAny(text, "(<") && !notAValue.MatchString(text)
}
