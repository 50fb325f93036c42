package source

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/history"
	"parley/internal/timeline"
)

func TestPublicSamples(t *testing.T) {
	for _, source := range All {
		t.Run(source.ID, func(t *testing.T) {
			dir, _ := filepath.Abs(filepath.Join("../../../../shared/samples/histories", source.ID))
			if _, err := os.Stat(dir); err != nil {
				t.Skip("the samples are not beside the repository")
			}
			all := scanAll(t, source.ID, history.Home{Dir: dir, OS: "linux"})
			assert.NotEmpty(t, all)
			t.Log("\n" + render(t, all...))
			for _, found := range all {
				assert.NoError(t, found.Problem)
				assert.NotEmpty(t, found.Title, found.ID)
				assert.Positive(t, found.StartedAt, found.ID)
				turns := turnsOf(t, found)
				assert.NotEmpty(t, turns, found.ID)
				for _, turn := range turns {
					assert.Equal(t, timeline.User, turn.Items[0].Kind)
					assert.NotRegexp(t, `^<[\w-]+[ >]`, turn.Items[0].Text, "injected text")
				}
			}
		})
	}
}
