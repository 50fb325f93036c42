package keys

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zalando/go-keyring"

	"parley/internal/fault"
	"parley/internal/paths"
)

type fakeVault struct {
	keys map[string]string
	// trouble runs before each call, and may fail it.
	trouble func() error
}

func newVault() *fakeVault {
	return &fakeVault{keys: map[string]string{}, trouble: func() error { return nil }}
}

func (v *fakeVault) Get(service, account string) (string, error) {
	if key, found := v.keys[service+account]; found {
		return key, v.trouble()
	}
	return "", keyring.ErrNotFound
}

func (v *fakeVault) Set(service, account, key string) error {
	if err := v.trouble(); err != nil {
		return err
	}
	v.keys[service+account] = key
	return nil
}

func (v *fakeVault) Delete(service, account string) error {
	delete(v.keys, service+account)
	return nil
}

func open(dir string, ring vault) *Store {
	store := New(paths.Paths{Data: dir, Config: dir})
	store.keyring = func() vault { return ring }
	return store
}

func requireKey(t *testing.T, store *Store, want string) {
	t.Helper()
	key, err := store.Get(t.Context(), "a")
	require.NoError(t, err)
	require.Equal(t, want, key)
}

func TestKeyringHoldsKeysPerDataFolder(t *testing.T) {
	ring, first, second := newVault(), t.TempDir(), t.TempDir()
	require.NoError(t, open(first, ring).Set(t.Context(), "a", "one"))
	require.NoError(t, open(second, ring).Set(t.Context(), "a", "two"))
	require.NoError(t, open(second, ring).Delete(t.Context(), "a"))

	requireKey(t, open(first, ring), "one")
	_, err := open(second, ring).Get(t.Context(), "a")
	assert.True(t, fault.Is(err, fault.KeyGone))
	_, err = open(second, nil).Get(t.Context(), "a")
	assert.True(t, fault.Is(err, fault.KeyGone), "with no keyring, there is none to unlock")
	assert.NoFileExists(t, filepath.Join(first, "keys.json"))
	assert.Equal(t, "OS keyring", open(first, ring).Place())
}

func TestKeyFileIsPrivateAndReadsAsEditorsSaveIt(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "keys.json")
	require.NoError(t, os.WriteFile(file, []byte("\ufeff{\r\n\"a\": \"one\"}\r\n"), 0o644))
	require.NoError(t, open(dir, nil).Set(t.Context(), "b", "two"))
	requireKey(t, open(dir, nil), "one")
	assert.Equal(t, file, open(dir, nil).Place())
	if info, _ := os.Stat(file); runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	}
}

func TestDamagedKeyFileIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "keys.json")
	require.NoError(t, os.WriteFile(file, []byte(`{"a":"one"`), 0o600))
	assert.ErrorContains(t, open(dir, nil).Set(t.Context(), "b", "two"), file)
	content, _ := os.ReadFile(file)
	assert.Equal(t, `{"a":"one"`, string(content))
}

func TestLatestKeyWinsWhenTheKeyringComesAndGoes(t *testing.T) {
	ring, dir := newVault(), t.TempDir()
	for _, step := range []struct {
		key string
		err error
	}{{"one", nil}, {"two", errors.New("locked")}, {"three", nil}} {
		ring.trouble = func() error { return step.err }
		require.NoError(t, open(dir, ring).Set(t.Context(), "a", step.key))
		requireKey(t, open(dir, ring), step.key)
	}
	assert.Equal(t, "OS keyring", open(dir, ring).Place())
}

func TestHungKeyringGivesWayToTheFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ring, dir := newVault(), t.TempDir()
		ring.trouble = func() error {
			<-t.Context().Done()
			return errors.New("gone")
		}
		require.NoError(t, open(dir, ring).Set(t.Context(), "a", "one"))
		requireKey(t, open(dir, nil), "one")
	})
}

func TestEverySavedSecretIsMaskedAfterARestart(t *testing.T) {
	for _, ring := range []vault{newVault(), nil} {
		dir := t.TempDir()
		require.NoError(t, open(dir, ring).Set(t.Context(), "mail", "open sesame"))
		require.NoError(t, open(dir, ring).Set(t.Context(), "server", `{"env":{"MODE":"production"},"headers":{"Authorization":"Bearer letmein"}}`))
		assert.Equal(t, "•••••• or •••••• in production", open(dir, ring).Masker(t.Context()).Text("open sesame or letmein in production"))
	}
}
