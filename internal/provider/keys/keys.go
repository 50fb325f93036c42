// Package keys keeps provider keys in the OS keyring, or where there is none in
// a file that only its owner can read. A Store is safe for concurrent use.
package keys

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/zalando/go-keyring"

	"parley/internal/fault"
	"parley/internal/paths"
)

// keyringPatience leaves time to answer the keyring's prompt for a password.
const keyringPatience = 30 * time.Second

// Store holds the keys of one data folder.
type Store struct {
	file keyFile
	// marks is the file by which withheld keys are recognised.
	marks string
	// accounts is the file that names the keys in the keyring.
	accounts string
	// service differs between data folders, so that a copy of one cannot touch the other's keys.
	service string
	// keyring returns nil where there is none.
	keyring func() vault
	// known spares the keyring a question, and the user a prompt, for each message.
	known    sync.Map
	recalled sync.Once
}

// New returns the store of an installation. PARLEY_KEYRING=off keeps it out of the keyring.
func New(folders paths.Paths) *Store {
	sum := sha256.Sum256([]byte(folders.Data))
	return &Store{
		file:     keyFile(folders.Keys()),
		marks:    filepath.Join(folders.Config, "key-marks"),
		accounts: filepath.Join(folders.Config, "key-names"),
		service:  "Parley " + hex.EncodeToString(sum[:6]),
		keyring: func() vault {
			if os.Getenv("PARLEY_KEYRING") == "off" || !keyringPresent() {
				return nil
			}
			return systemKeyring{}
		},
	}
}

// Place says where keys are kept.
func (s *Store) Place() string {
	if filed, _ := s.file.read(); len(filed) > 0 || s.keyring() == nil {
		return string(s.file)
	}
	return "OS keyring"
}

// Get returns the key saved under account.
func (s *Store) Get(ctx context.Context, account string) (string, error) {
	if key, found := s.known.Load(account); found {
		return key.(string), nil
	}
	// The file comes first: a key is there only if the keyring failed to take it.
	filed, fileErr := s.file.read()
	key, err := filed[account], error(nil)
	if key == "" {
		key, err = s.ask(ctx, func(ring vault) (string, error) { return ring.Get(s.service, account) })
	}
	switch {
	case err == nil:
		if filed[account] == "" {
			s.list(account)
		}
		s.known.LoadOrStore(account, key)
		return key, nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case fileErr != nil:
		return "", fileErr
	case errors.Is(err, errNoKeyring), errors.Is(err, keyring.ErrNotFound):
		return "", fault.New(fault.KeyGone, "The key is not stored on this computer. Enter it again in Settings → Providers.").Because(err)
	default:
		return "", fault.New(fault.KeyUnavailable,
			"The saved key could not be read. Unlock the system keyring, or enter the key again in Settings → Providers.").Because(err)
	}
}

// Set saves a key under account.
func (s *Store) Set(ctx context.Context, account, key string) error {
	_, err := s.ask(ctx, func(ring vault) (string, error) { return "", ring.Set(s.service, account, key) })
	switch {
	case err == nil:
		s.list(account)
		err = s.file.put(account, "")
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		if !errors.Is(err, errNoKeyring) {
			slog.Warn("the keyring did not take a key, so it goes to the key file", "error", err)
		}
		err = s.file.put(account, key)
	}
	if err == nil {
		s.known.Store(account, key)
	}
	return err
}

// Delete removes the key saved under account, wherever it is.
func (s *Store) Delete(ctx context.Context, account string) error {
	s.known.Delete(account)
	_, err := s.ask(ctx, func(ring vault) (string, error) { return "", ring.Delete(s.service, account) })
	if errors.Is(err, errNoKeyring) || errors.Is(err, keyring.ErrNotFound) {
		err = nil
	}
	return errors.Join(err, s.file.put(account, ""))
}

var errNoKeyring = errors.New("there is no keyring")

// ask runs a keyring call, which cannot be cancelled, and gives up on one that hangs.
func (s *Store) ask(ctx context.Context, question func(vault) (string, error)) (string, error) {
	ring := s.keyring()
	if ring == nil {
		return "", errNoKeyring
	}
	ctx, cancel := context.WithTimeout(ctx, keyringPatience)
	defer cancel()
	var (
		answer string
		err    error
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		answer, err = question(ring)
	}()
	select {
	case <-done:
		return answer, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// vault is the part of a keyring that a Store uses.
type vault interface {
	Get(service, account string) (string, error)
	Set(service, account, key string) error
	Delete(service, account string) error
}

type systemKeyring struct{}

func (systemKeyring) Get(service, account string) (string, error) {
	return keyring.Get(service, account)
}
func (systemKeyring) Set(service, account, key string) error {
	return keyring.Set(service, account, key)
}
func (systemKeyring) Delete(service, account string) error { return keyring.Delete(service, account) }
