package settings

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
)

func TestFileEditedByHand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	open := func(content string) (*File, error) {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		return Open(path)
	}
	file, err := open("\ufeff{\r\n\"proxy\": \"http://proxy.example\"\r\n}\r\n")
	require.NoError(t, err)
	assert.Equal(t, "http://proxy.example", file.Get().Proxy)
	assert.True(t, file.Get().ModelTitles, "what the file leaves out keeps its default")

	_, err = open(`{"proxy": "http://proxy.example",`)
	assert.True(t, fault.Is(err, fault.BadSettings), "running on without the proxy would leak requests")
}
