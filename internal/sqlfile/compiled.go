package sqlfile

import (
	"context"
	"database/sql"
	"sync"

	sqlite3 "modernc.org/sqlite/lib"
)

// Writer begins transactions on a pool of one connection, one at a time. It compiles each statement
// that they execute once, since with its triggers that takes longer than running it.
type Writer struct {
	*sql.DB
	compiled map[string]*sql.Stmt
	// met are those that the last transaction compiled for itself alone.
	met []string
}

// Begin starts a transaction.
func (w *Writer) Begin(ctx context.Context) (Tx, error) {
	if w.compiled == nil {
		w.compiled = map[string]*sql.Stmt{}
	}
	// Only between transactions is the connection free for this. A failure comes up again where the statement is used.
	for _, query := range w.met {
		w.compiled[query], _ = w.PrepareContext(ctx, query)
	}
	w.met = nil
	tx, err := w.BeginTx(ctx, nil)
	return Tx{tx, w, map[string]*sql.Stmt{}}, err
}

// Tx is a Writer's transaction.
type Tx struct {
	*sql.Tx
	writer *Writer
	own    map[string]*sql.Stmt
}

// ExecContext runs a statement that returns no rows.
func (tx Tx) ExecContext(ctx context.Context, query string, args ...any) (_ sql.Result, err error) {
	statement := tx.own[query]
	if lasting := tx.writer.compiled[query]; statement == nil && lasting != nil {
		statement = tx.StmtContext(ctx, lasting)
	} else if statement == nil {
		if statement, err = tx.PrepareContext(ctx, query); err != nil {
			return nil, err
		}
		tx.writer.met = append(tx.writer.met, query)
	}
	tx.own[query] = statement
	result, err := statement.ExecContext(ctx, args...)
	// On a failing disk SQLite may have rolled back, and would then commit each later statement by itself.
	if code := Code(err); code != sqlite3.SQLITE_OK && code != sqlite3.SQLITE_CONSTRAINT {
		_ = tx.Rollback()
	}
	return result, err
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
