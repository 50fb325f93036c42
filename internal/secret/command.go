package secret

import (
	"regexp"
	"strings"
)

const (
	longestCommand = 1024
	// arguments stay within one command, whose lines may be joined.
	arguments = `(?:[^\n|;]|\\\r?\n)*?\s`
	argument  = `(?:'([^'\n]+)'|"([^"\n]+)"|([^\s'"\x60\\\x{80}-\x{10ffff}]+))`
	statement = `^\w+ (?i:by )?'([^'\n]+)'`
)

// commands have a password in a place of their own. Each pattern starts at its word.
var commands = []struct {
	word    string
	pattern *regexp.Regexp
}{
	{"curl", regexp.MustCompile(`^` + arguments + `(?:-[a-zA-Z]*[uU] ?|--(?:proxy-)?user[ =])(?:'[^\s:']*:([^'\n]+)'|"[^\s:"]*:([^"\n]+)"|[^\s:]*:` + argument + `)`)},
	{"mysql", regexp.MustCompile(`^` + arguments + `-p` + argument)},
	{"mariadb", regexp.MustCompile(`^` + arguments + `-p` + argument)},
	{"redis-cli", regexp.MustCompile(`^` + arguments + `-a +` + argument)},
	{"sshpass", regexp.MustCompile(`^sshpass +-p *` + argument)},
	{"docker login", regexp.MustCompile(`^` + arguments + `-p +` + argument)},
	{"machine ", regexp.MustCompile(`^machine \S+\s+login \S+\s+password ` + argument)},
	{"IDENTIFIED ", regexp.MustCompile(statement)},
	{"identified by", regexp.MustCompile(statement)},
	{"PASSWORD '", regexp.MustCompile(statement)},
}

// argumentsIn finds the passwords that commands and statements are given.
func argumentsIn(text string) (found []span) {
	for _, command := range commands {
		done := 0
		for at := range occurrences(text, command.word) {
			if at < done {
				continue
			}
			rest := text[at:min(at+longestCommand, len(text))]
			// Each look moves on by a line, a password or half its reach, so few bytes are read twice.
			line, _, _ := strings.Cut(rest, "\n")
			done = at + min(len(line), longestCommand/2)
			match := command.pattern.FindStringSubmatchIndex(rest)
			if match != nil {
				done = at + match[1]
			}
			for i := 2; i < len(match); i += 2 {
				if from, to := match[i], match[i+1]; from >= 0 && isLiteral(rest[from:to]) {
					found = append(found, span{at + from, at + to})
				}
			}
		}
	}
	return found
}
