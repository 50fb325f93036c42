package workflow

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func replyOf(t *testing.T, expression string) (string, error) {
	p, mistakes := Parse("name: A\ntool: a\ninputs: {n: integer, s: text}\nsteps:\n  - reply: '{{ "+expression+" }}'\n", Known{})
	require.Empty(t, mistakes, expression)
	return p.Steps[0].Text.Text(Variables{"n": 2, "s": "ab"})
}

func TestNoExpressionGrowsWithoutEnd(t *testing.T) {
	for _, expression := range []string{
		`reduce(1..40, #acc + #acc, s)`,
		`let long = repeat(s, 50000); len(map(1..100000, long + s))`,
		`let long = repeat(s, 50000); map(1..100000, long)`,
		`let long = repeat(s, 50000); len(string(map(1..100000, long)))`,
		`repeat(s, 600000)`,
	} {
		_, err := replyOf(t, expression)
		assert.ErrorContains(t, err, "1 MB", expression)
	}
}

func TestTheMeterChangesNoValue(t *testing.T) {
	for expression, want := range map[string]string{
		`1..(n + 1)`: "[1,2,3]", `[1, 2, 3, 4][n + 1]`: "4", `upper(s + "c")`: "ABC", `n + 0.5 > 2`: "true", `string(nil)`: "<nil>",
		`fromJSON(string(n)) + 1`: "3", `(s + s)[1:3]`: "ba", `sum(map(1..n, # + 1))`: "5", `(date("2026-01-01") + duration("24h")).Day()`: "2",
	} {
		got, err := replyOf(t, expression)
		assert.NoError(t, err, expression)
		assert.Equal(t, want, got, expression)
	}
}
