//go:build !race

package picture_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/picture"
)

func TestSamplesHaveTheirUprightSize(t *testing.T) {
	const folder, largest = "../../../../shared/samples/attachments", 20_000_000
	list, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	if err != nil {
		t.Skip("the public samples are not beside the repository")
	}
	var samples []struct {
		File          string
		Width, Height int
	}
	require.NoError(t, json.Unmarshal(list, &samples))
	for _, sample := range samples {
		if sample.Width == 0 || sample.Width*sample.Height > largest {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, sample.File))
		require.NoError(t, err)
		p, err := picture.Prepare(data, picture.Options{})
		require.NoError(t, err, sample.File)
		assert.Equal(t, []int{sample.Width, sample.Height}, []int{p.SourceWidth, p.SourceHeight}, sample.File)
		assert.NotContains(t, string(p.Data), "Exif\x00\x00", sample.File)
	}
}
