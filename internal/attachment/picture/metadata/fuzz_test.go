package metadata

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzCleaningTwiceChangesNothing(f *testing.F) {
	f.Add([]byte("GIF89a\x01\x00\x01\x00\x00\x00\x00" + gifProfile + "\x01p\x00,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x01x\x00;"))
	paths, err := filepath.Glob("../testdata/*.*")
	require.NoError(f, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		EXIF(data).Orientation()
		EXIF(data).Thumbnail()
		_, _ = TIFF(data)
		TIFFPages(data)
		for _, split := range []func([]byte) (File, error){JPEG, PNG, WebP, GIF} {
			file, err := split(data)
			if err != nil {
				continue
			}
			again, err := split(file.Clean)
			require.NoError(t, err)
			require.Empty(t, again.EXIF)
			require.Equal(t, file.Clean, again.Clean)
		}
	})
}
