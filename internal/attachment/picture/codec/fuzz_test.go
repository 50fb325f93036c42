package codec

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzStreamHasAFormatThatDecodersTake(f *testing.F) {
	paths, err := filepath.Glob("../testdata/*.heic")
	require.NoError(f, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		_, config, _ := bytes.Cut(data, []byte("hvcC"))
		_, coded, _ := bytes.Cut(data, []byte("mdat"))
		f.Add(config, coded)
	}
	f.Fuzz(func(t *testing.T, config, data []byte) {
		s, err := parseStream(Image{Kind: HEVC, Config: config, Data: data})
		if err != nil {
			return
		}
		require.Positive(t, min(s.size.X, s.size.Y))
		require.LessOrEqual(t, max(s.depths[0], s.depths[1]), 16)
	})
}
