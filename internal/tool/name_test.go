package tool

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestToolNamesAreLegalUniqueAndStable(t *testing.T) {
	long := strings.Repeat("x", 127)
	names := []string{"a", "a_", "_a", "a__b", "b", "b__c", "c", "a.b", "a_b", "a/b", "記憶", "搜尋", "1st", "-", "_", long[:40], long + "1", long + "2"}
	seen := map[string]bool{}
	for _, server := range names {
		for own, name := range ServedNames(server, names) {
			assert.Regexp(t, `^[A-Za-z_][A-Za-z0-9_-]{0,63}$`, name)
			assert.Equal(t, name, ServedNames(server, []string{own})[own])
			for _, other := range names {
				assert.Equal(t, other == server, strings.HasPrefix(name, ServerPrefix(other)), name)
			}
			seen[name] = true
		}
	}
	assert.Len(t, seen, len(names)*len(names))
	assert.Equal(t, "my_memory__read-graph", ServedNames("my_memory", []string{"read-graph"})["read-graph"])
}
