package secret

import (
	"slices"
	"strings"
	"unicode"
)

// rank is how strongly a name says that its value is a secret.
type rank int

const (
	ordinary rank = iota
	// A likely name is also that of a map's key, or a parser's token.
	likely
	// A qualified name is a sure one with a word after it, as in SECRET_KEY_BASE.
	qualified
	// A sure name is hardly ever anything else's.
	sure
)

var (
	passwordNames = []string{"password", "passwd", "passphrase"}
	sureNames     = append([]string{
		"apikey", "accesskey", "secretkey", "privatekey", "accountkey", "licensekey", "apitoken", "accesstoken", "authtoken", "bottoken",
		"refreshtoken", "sessiontoken", "secret", "credential", "credentials", "密碼", "密码", "金鑰", "密鑰", "密钥",
	}, passwordNames...)
	sureVariables = []string{"_KEY", "_TOKEN", "_PASS", "_PWD", "_PAT"}
	likelyNames   = []string{"key", "token", "pwd", "sig", "signature", "cookie", "auth", "authorization"}
	// aboutWords follow a secret's name in that of something else.
	aboutWords = strings.Fields("file path dir url uri name id arn ref env var header field label type format mode method policy " +
		"length size ttl timeout expiry lifetime regex pattern prefix algorithm hasher encoder store provider enabled required")
)

// name is what stands before a sign.
type name struct {
	rank    rank
	letters string
	// capitals is true of one like DB_PASSWORD.
	capitals, beginsLine bool
}

func nameBefore(text string, sign int) name {
	const marks = " \t\"'`*\\]"
	before := strings.TrimRight(text[max(sign-longestName, 0):sign], marks)
	// A list of settings has each one's name, and then its "value".
	if named, found := strings.CutSuffix(before, "value"); found {
		before = strings.TrimRight(named, marks+",\r\n")
	}
	lead := strings.TrimRightFunc(before, func(r rune) bool { return r <= '~' && (isAlnum(byte(r)) || r == '_' || r == '-' || r == '.') })
	word := before[len(lead):]
	lead = strings.TrimRight(lead, " \t")
	n := name{letters: lettersOf(before), capitals: word != "" && word == strings.ToUpper(word), beginsLine: lead == "" || strings.HasSuffix(lead, "\n")}
	switch last := strings.LastIndexAny(word, "_-"); {
	case endsIn(n.letters, sureNames) || endsIn(strings.TrimRight(before, "_0123456789"), sureVariables):
		n.rank = sure
	case endsIn(n.letters, likelyNames):
		n.rank = likely
	case last > 0 && !slices.Contains(aboutWords, strings.ToLower(word[last+1:])) && (endsIn(lettersOf(word[:last]), sureNames) || endsIn(word[:last], sureVariables)):
		n.rank = qualified
	}
	return n
}

// isVariable is true of NAME=, after which a shell or a .env file takes anything as the value.
func (n name) isVariable(text string, sign int) bool {
	return n.capitals && text[sign] == '=' && (isAlnum(text[sign-1]) || text[sign-1] == '_')
}

func (n name) isPassword() bool { return endsIn(n.letters, passwordNames) }

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

func endsIn(text string, ends []string) bool {
	return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(text, end) })
}
