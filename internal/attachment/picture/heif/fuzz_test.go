package heif

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzPictureLiesWithinItsTiles(f *testing.F) {
	paths, err := filepath.Glob("../testdata/*.[ah][ve]i[fc]")
	require.NoError(f, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		img, err := Open(data)
		if err != nil {
			return
		}
		img.Thumbnail(320)
		img.EXIF()
		for _, l := range []*layout{&img.colour, img.alpha} {
			if l != nil && img.overlay == nil {
				require.False(t, l.window.Empty())
				require.True(t, l.window.In(image.Rectangle{Max: l.area()}))
			}
		}
	})
}
