// Package command says what "Always" may cover for a command line, and words commands for people.
package command

import (
	"regexp"
	"slices"
	"strings"
)

const (
	prompt = "$ "
	// more ends a prefix. No exact scope ends in it, since it is quoted there.
	more      = " …"
	maxPrefix = 3
)

var subcommand = regexp.MustCompile(`^[a-zA-Z][\w:-]*$`)

// Scopes returns what the user may allow for good, narrowest first, as it is both
// stored and shown: "$ go test ./...", then "$ go test …". There is none for a bare
// shell or interpreter, nor for a line that chains, pipes, substitutes or redirects, nor one that holds a secret variable.
func Scopes(line string) []string {
	assignments, words := split(line)
	if len(words) == 0 || words[0].expands || openEnded(words) || slices.ContainsFunc(assignments, holdsSecret) ||
		slices.ContainsFunc(words, func(w word) bool { return variable.MatchString(w.value) && holdsSecret(w.value) }) {
		return []string{}
	}
	spellings := []string{quoteAt(0, words[0].value)}
	for _, w := range words[1:] {
		spellings = append(spellings, w.spelling)
	}
	scopes := []string{prompt + strings.Join(slices.Concat(assignments, spellings), " ")}
	if len(assignments) > 0 || launches(words) {
		return scopes
	}
	shortest := shortestPrefix(words)
	for length := longestPrefix(words); length >= shortest; length-- {
		scopes = append(scopes, prompt+strings.Join(spellings[:length], " ")+more)
	}
	return scopes
}

// Covered reports whether one of the grants, among which may be names of tools, is a scope of the line.
func Covered(grants []string, line string) bool {
	return slices.ContainsFunc(Scopes(line), func(scope string) bool { return slices.Contains(grants, scope) })
}

// longestPrefix counts the program and the words after it that read as subcommands.
func longestPrefix(words []word) int {
	length := 1
	if runsModule(words) {
		length = 2
	}
	for length < min(len(words), maxPrefix) && !words[length].expands && subcommand.MatchString(words[length].value) {
		length++
	}
	return length
}
