package store

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Nothing stays instant at any size if one query reads or sorts a whole table.
func TestNoQueryGrowsWithTheData(t *testing.T) {
	s := opened(t, scratch(t))
	files, err := filepath.Glob("db/*.sql.go")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	small := regexp.MustCompile(`^(Accounts|AllAgents|Agents|Prices|Projects|Providers|Servers|Workflows|Codes|Chunks|ReleasedFiles|Folders|EmptyFolder|EmptyProject|Queues|AutoArchives|Unindexed|UnindexAll|IndexMark|SetIndexMark|Identity|ForgetSessions)$`)
	unbounded := regexp.MustCompile(`^SCAN [^C]|TEMP B-TREE FOR ORDER BY`)
	partialIndex := regexp.MustCompile(`INDEX (turns_running|conversations_deleted|conversations_unfinished)`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, query := range regexp.MustCompile("(?s)`-- name: (\\w+) [^\n]*\n(.*?)`").FindAllStringSubmatch(string(source), -1) {
			rows, err := s.writer.Query("EXPLAIN QUERY PLAN "+query[2], make([]any, strings.Count(query[2], "?"))...)
			require.NoError(t, err, query[1])
			for rows.Next() {
				var step string
				require.NoError(t, rows.Scan(new(int), new(int), new(int), &step))
				if !small.MatchString(query[1]) && !partialIndex.MatchString(step) {
					assert.NotRegexp(t, unbounded, step, query[1])
				}
			}
			require.NoError(t, rows.Err())
		}
	}
}
