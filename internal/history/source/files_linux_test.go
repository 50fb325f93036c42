package source

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestCredentialsBesideLineFilesAreNeverOpened(t *testing.T) {
	secrets := []string{
		".credentials.json", ".credentials.yaml", ".claude.json", ".env", "auth.json", "config.toml", "settings.json", "user-settings.json",
		"models.json", "mcp.json", "oauth.json", "oauth_creds.json", "google_accounts.json", "mcp-oauth-tokens.json",
	}
	for id, f := range lineFiles {
		files := map[string]string{}
		for dir := filepath.Join(f.root, f.path); dir != "."; {
			dir = filepath.Dir(dir)
			for _, name := range secrets {
				files[filepath.Join(dir, name)] = "{}"
			}
		}
		own := filepath.Join(f.root, f.path)
		files[own] = f.text
		home := homeWith(t, files)
		watcher, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
		require.NoError(t, err)
		for name := range files {
			events := uint32(unix.IN_OPEN)
			if name == own {
				events = unix.IN_CLOSE_WRITE
			}
			_, err := unix.InotifyAddWatch(watcher, filepath.Join(home.Dir, name), events)
			require.NoError(t, err)
		}
		assert.NotEmpty(t, render(t, scanAll(t, id, home)...))
		_, err = unix.Read(watcher, make([]byte, 4096))
		assert.ErrorIs(t, err, unix.EAGAIN, "%s opened a secret, or its history for writing", id)
		require.NoError(t, unix.Close(watcher))
	}
}

func TestAPipeIsNotWaitedFor(t *testing.T) {
	home := homeWith(t, map[string]string{".claude/projects/p/s.jsonl": claudeFixture})
	require.NoError(t, unix.Mkfifo(filepath.Join(home.Dir, ".claude/projects/p/pipe.jsonl"), 0o600))
	assert.Len(t, scanAll(t, "claude-code", home), 1)
}
