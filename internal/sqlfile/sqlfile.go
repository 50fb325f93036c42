// Package sqlfile opens SQLite files.
package sqlfile

import (
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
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

// Code returns SQLite's primary result code in an error, or SQLITE_OK if there is none.
func Code(err error) int {
	if found, ok := errors.AsType[*sqlite.Error](err); ok {
		return found.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}
