package secret

import (
	"regexp"
	"strings"
)

const (
	shortestIssued = 14
	shortestRandom = 32
)

var (
	// issued finds the keys of well-known services, by how they begin.
	issued = regexp.MustCompile(`(?:^|[^A-Za-z0-9])((?:(?:sk|xox[a-z]|xapp|xai|glpat|pplx|tvly|nvapi|csk|GOCSPX|pypi)-|` +
		`(?:sk|rk|gsk|gh[pousr]|github_pat|hf|npm|r8|whsec|shpat|dop_v1|lin_api|ntn)\\?_|A[KS]IA|AIza)[\w\\-]{11,})`)
	// signed are the tokens that have dots in them: a JWT, and Google's and SendGrid's.
	signed = regexp.MustCompile(`^(?:eyJ[\w-]{8,}\.[\w-]{4,}|ya29\.[\w-]{20,}|SG\.[\w-]{16,})(?:\.[\w-]+)*`)
	// names are code that begins as a key would.
	names     = regexp.MustCompile(`^[a-z]+(?:[-_][a-z]{1,13})+$|^[A-Z]+(?:_[A-Z]+)+$`)
	unbroken  = regexp.MustCompile(`[A-Za-z0-9]{32,}`)
	inHost    = regexp.MustCompile(`(?:://[\w.:-]*|[a-z0-9]\.)$`)
	pathWords = regexp.MustCompile(`^[a-z0-9-]{1,24}/(?:(?:[a-z-]{1,16}|v\d)/)*`)
	// digest is what comes before a hash, which looks just like a key.
	digest  = regexp.MustCompile(`(?i)(?:commits?|blob|tree|sha-?(?:1|256|512)|md5)(?:sum)?[\s/:=\x60"-]{1,3}$`)
	keyBody = regexp.MustCompile(`^(?: BLOCK)?-----(?:\s|\\[nr])*[A-Za-z0-9+/]{16}(?:[A-Za-z0-9+/=]|(?:\r?\n|\\[nr])+[ \t>]*)*`)
	keyLine = regexp.MustCompile(`(?:\\[nr])*([A-Za-z0-9+/=]+)`)
)

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isAlnum(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func hasBothCases(text string) bool {
	return text != strings.ToLower(text) && text != strings.ToUpper(text)
}

// tokenEnd returns the end of the run of a key's characters at an offset. Markdown may have escaped its underscores.
func tokenEnd(text string, at int) int {
	for at < len(text) && (isAlnum(text[at]) || strings.IndexByte("_-+/", text[at]) >= 0 || strings.HasPrefix(text[at:], `\_`)) {
		at++
	}
	return at
}

// tokensIn finds the secrets that can be told by their own looks.
func tokensIn(text string) (found []span) {
	for at := 0; at < len(text); {
		// An escape before a token, as in JSON or an address, is not part of it.
		if rest := text[at:]; len(rest) > 2 && (rest[0] == '\\' && strings.IndexByte("nrt", rest[1]) >= 0) {
			at += 2
			continue
		} else if len(rest) > 3 && rest[0] == '%' && isDigit(rest[1]) && isAlnum(rest[2]) {
			at += 3
			continue
		}
		if rest := text[at:]; strings.HasPrefix(rest, "eyJ") || strings.HasPrefix(rest, "ya29.") || strings.HasPrefix(rest, "SG.") {
			if length := len(signed.FindString(rest)); length > 0 {
				found, at = append(found, span{at, at + length}), at+length
				continue
			}
		}
		end := tokenEnd(text, at)
		if end-at >= shortestIssued {
			found = appendInToken(found, text, at, end)
		}
		at = max(end, at+1)
	}
	return found
}

func appendInToken(found []span, text string, from, to int) []span {
	token := text[from:to]
	for _, match := range issued.FindAllStringSubmatchIndex(token, -1) {
		if !names.MatchString(token[match[2]:match[3]]) {
			found = append(found, span{from + match[2], from + match[3]})
		}
	}
	if len(token) < shortestRandom {
		return found
	} else if hasBothCases(token) && !readsAsWords(token) {
		return append(found, span{from + addressPart(text[max(from-longestName, 0):from], token), to})
	}
	for _, match := range unbroken.FindAllStringIndex(token, -1) {
		start, run := from+match[0], token[match[0]:match[1]]
		if hasDigit(run) && strings.Trim(run, "0123456789") != "" && (!hasBothCases(run) || !readsAsWords(run) || numbersIn(run) >= 3) &&
			!digest.MatchString(text[max(start-16, 0):start]) {
			found = append(found, span{start, from + match[1]})
		}
	}
	return found
}

// addressPart is the length of a token's start that is the end of a host, and the plain words of a path.
func addressPart(before, token string) int {
	if !inHost.MatchString(before) {
		return 0
	}
	return len(pathWords.FindString(token))
}

func numbersIn(text string) int {
	return len(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }))
}

// readsAsWords tells a path or a name in code from chance: most of it is in words, numbers and the marks between them.
func readsAsWords(token string) bool {
	worded := 0
	for at := 0; at < len(token); {
		start, kind, shortest := at, isLower, 3
		switch first := token[at]; {
		case isDigit(first):
			kind = isDigit
		case isUpper(first) && at+1 < len(token) && isUpper(token[at+1]):
			kind, shortest = isUpper, 4
		case !isAlnum(first):
			worded, at = worded+1, at+1
			continue
		}
		for at++; at < len(token) && kind(token[at]); {
			at++
		}
		// The last of several capitals begins the next word.
		if at-start > 1 && at < len(token) && isUpper(token[at-1]) && isLower(token[at]) {
			at--
		}
		if word := token[start:at]; len(word) >= shortest && (isDigit(word[0]) || strings.ContainsAny(word, "aeiouyAEIOUY")) {
			worded += len(word)
		} else if len(word) <= 3 && (start == 0 || !isAlnum(token[start-1])) && (at == len(token) || !isAlnum(token[at])) {
			worded += len(word)
		}
	}
	return worded*100 >= len(token)*66
}

// blocksIn finds each line of a private key in PEM.
func blocksIn(text string) (found []span) {
	const label = "PRIVATE KEY"
	for at := range occurrences(text, label) {
		at += len(label)
		body := keyBody.FindString(text[at:])
		start := strings.LastIndexByte(body, '-') + 1
		for _, line := range keyLine.FindAllStringSubmatchIndex(body[start:], -1) {
			found = append(found, span{at + start + line[2], at + start + line[3]})
		}
	}
	return found
}
