// Package storetest spares tests the migrations, which are slow under the race detector.
package storetest

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"parley/internal/store"
)

type database struct {
	content  []byte
	identity string
}

var fresh = sync.OnceValues(func() (d database, err error) {
	folder, err := os.MkdirTemp("", "parley")
	if err != nil {
		return d, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "parley.db")
	s, err := store.Open(context.Background(), path)
	if err != nil {
		return d, err
	}
	d.identity, err = s.Identity(context.Background())
	if err = errors.Join(err, s.Close()); err == nil {
		d.content, err = os.ReadFile(path)
	}
	return d, err
})

// Seed writes a new database, with an identity of its own.
func Seed(path string) error {
	d, err := fresh()
	if err != nil {
		return err
	}
	identity := hex.EncodeToString([]byte(rand.Text()))[:len(d.identity)]
	return os.WriteFile(path, bytes.ReplaceAll(d.content, []byte(d.identity), []byte(identity)), 0o600)
}
