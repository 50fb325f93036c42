// Package sqlfile opens SQLite files.
package sqlfile

import (
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// CreatePrivate makes a file, if there is none, that only its owner can read. SQLite gives its side files the same permissions.
func CreatePrivate(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// Connect returns a pool of that many connections. It opens none yet.
func Connect(path, options string, connections int) *sql.DB {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	pool, err := sql.Open("sqlite", address.String())
	if err != nil {
		panic(err) // only an unregistered driver fails here
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool
}
