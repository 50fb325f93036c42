package finder

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The ways to match, best first. Within one, a tighter match and then a shorter path wins.
const (
	wholeName = iota << 24
	startOfName
	withinName
	lettersOfName
	withinPath
	lettersOfPath
	noMatch
)

const maxSpread = 1<<12 - 1

type candidate struct {
	path, folded string
	// name is where the file's own name begins in folded.
	name int
	// bytes has a bit for each byte of folded, which rules out most files at a glance.
	bytes uint64
}

func newCandidate(path string) candidate {
	folded := fold(path)
	return candidate{path, folded, strings.LastIndexByte(folded, '/') + 1, bytesOf(folded)}
}

// fold also joins accents to their letters, which macOS keeps apart in names.
func fold(text string) string { return norm.NFC.String(strings.ToLower(text)) }

func bytesOf(text string) (bits uint64) {
	for i := range len(text) {
		bits |= 1 << (text[i] % 61)
	}
	return bits
}

func best(candidates []candidate, query string, limit int) []string {
	query = strings.TrimPrefix(strings.ReplaceAll(strings.Join(strings.Fields(fold(query)), ""), `\`, "/"), "./")
	needed := bytesOf(query)
	paths, costs, worst := []string{}, []int{}, noMatch
	for i := 0; i < len(candidates) && limit > 0; i++ {
		c := &candidates[i]
		if c.bytes&needed != needed {
			continue
		}
		if cost := c.cost(query, worst); cost < worst {
			at := sort.SearchInts(costs, cost+1)
			paths, costs = slices.Insert(paths, at, c.path), slices.Insert(costs, at, cost)
			if len(paths) >= limit {
				paths, costs, worst = paths[:limit], costs[:limit], costs[limit-1]
			}
		}
	}
	return paths
}

// cost does not try the ways that cannot beat worst.
func (c *candidate) cost(query string, worst int) int {
	name, length := c.folded[c.name:], min(len(c.folded), maxSpread)
	switch at := strings.Index(name, query); {
	case query == "":
		return strings.Count(c.folded, "/")
	case at == 0 && (len(name) == len(query) || name[len(query)] == '.'):
		return wholeName + length
	case at == 0:
		return startOfName + length
	case at > 0:
		return withinName + length
	case worst < lettersOfName:
		return noMatch
	}
	if spread, found := spreadOf(name, query); found {
		return lettersOfName + spread<<12 + length
	} else if worst < withinPath {
		return noMatch
	} else if strings.Contains(c.folded, query) {
		return withinPath + length
	} else if worst < lettersOfPath {
		return noMatch
	}
	if spread, found := spreadOf(c.folded, query); found {
		return lettersOfPath + spread<<12 + length
	}
	return noMatch
}

// spreadOf finds the query's letters in order, and counts the jumps between them. One to the start of a word counts less.
func spreadOf(text, query string) (spread int, found bool) {
	at := 0
	for _, letter := range query {
		skipped := strings.IndexRune(text[at:], letter)
		if skipped < 0 {
			return 0, false
		}
		if at += skipped; skipped > 0 && strings.IndexByte("/_-. ", text[at-1]) >= 0 {
			spread++
		} else if skipped > 0 {
			spread += 3
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return min(spread, maxSpread), true
}
