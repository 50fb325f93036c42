// Package sqlfile opens SQLite files.
package sqlfile

import (
	"context"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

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

// Tx compiles each statement that it executes once, which takes longer than running it.
type Tx struct {
	*sql.Tx
	compiled map[string]*sql.Stmt
}

// Begin starts a transaction.
func Begin(ctx context.Context, pool *sql.DB) (Tx, error) {
	tx, err := pool.BeginTx(ctx, nil)
	return Tx{tx, map[string]*sql.Stmt{}}, err
}

// ExecContext runs a statement that returns no rows.
func (tx Tx) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if tx.compiled[query] == nil {
		statement, err := tx.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		tx.compiled[query] = statement
	}
	return tx.compiled[query].ExecContext(ctx, args...)
}

// Pool does the same for queries, for as long as it is open.
type Pool struct {
	*sql.DB
	compiled sync.Map
}

// mostArguments keeps out the queries that take a list, which have another text for each length.
const mostArguments = 16

// statement returns nil for a query that is to be run as it is, which for one that fails gives the error.
func (p *Pool) statement(ctx context.Context, query string, args []any) *sql.Stmt {
	statement, known := p.compiled.Load(query)
	if !known {
		if len(args) > mostArguments {
			return nil
		}
		made, err := p.PrepareContext(ctx, query)
		if err != nil {
			return nil
		}
		statement, _ = p.compiled.LoadOrStore(query, made)
	}
	return statement.(*sql.Stmt)
}

// QueryContext runs a query that returns rows.
func (p *Pool) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if statement := p.statement(ctx, query, args); statement != nil {
		return statement.QueryContext(ctx, args...)
	}
	return p.DB.QueryContext(ctx, query, args...)
}

// QueryRowContext runs a query that returns at most one row.
func (p *Pool) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	if statement := p.statement(ctx, query, args); statement != nil {
		return statement.QueryRowContext(ctx, args...)
	}
	return p.DB.QueryRowContext(ctx, query, args...)
}
