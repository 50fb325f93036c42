package keys

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"parley/internal/fault"
)

// keyFile is the path of a JSON object from account to key.
type keyFile string

func (f keyFile) read() (map[string]string, error) {
	keys := map[string]string{}
	content, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return keys, nil
	}
	if err != nil {
		return nil, fault.New(fault.KeyUnavailable, "The key file cannot be read: %v. Check its permissions.", err).Because(err)
	}
	// The next write copies the file's mode, which a restore or an editor may have widened.
	if info, err := os.Stat(string(f)); err == nil && info.Mode().Perm()&0o077 != 0 {
		_ = os.Chmod(string(f), 0o600)
	}
	content = bytes.TrimSpace(bytes.TrimPrefix(content, []byte("\xef\xbb\xbf")))
	// The parser's error is left out because it quotes the file.
	if len(content) > 0 && (json.Unmarshal(content, &keys) != nil || keys == nil) {
		return nil, fault.New(fault.KeyUnavailable, "The key file %s is damaged. Repair it, or delete it and enter the keys again.", f)
	}
	return keys, nil
}

// put saves a key, or with an empty one removes it. It never writes over a file that it cannot read.
func (f keyFile) put(account, key string) error {
	if _, err := os.Stat(string(f)); key == "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return unwritable(err)
	}
	// Two data folders, and so two runtimes, may share this file.
	lock := flock.New(string(f) + ".lock")
	if err := lock.Lock(); err != nil {
		return unwritable(err)
	}
	defer func() { _ = lock.Unlock() }()

	keys, err := f.read()
	if err != nil || keys[account] == key {
		return err
	}
	keys[account] = key
	if key == "" {
		delete(keys, account)
	}
	content, err := json.MarshalIndent(keys, "", "  ")
	if err != nil {
		return fmt.Errorf("encode keys: %w", err)
	}
	if err := atomic.WriteFile(string(f), bytes.NewReader(append(content, '\n'))); err != nil {
		return unwritable(err)
	}
	return nil
}

func unwritable(err error) error {
	return fault.New(fault.StorageFailed, "The key could not be saved: %v. Check the disk's free space and the folder's permissions.", err).
		With("detail", err.Error()).Because(err)
}
