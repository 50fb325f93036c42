-- +goose Up
CREATE TABLE workflows (
    id     TEXT PRIMARY KEY,
    owner  TEXT NOT NULL REFERENCES accounts (id),
    record TEXT NOT NULL,
    source TEXT NOT NULL
) STRICT;

-- The holder is a project or an account.
CREATE TABLE codes (
    holder TEXT PRIMARY KEY,
    code   TEXT NOT NULL UNIQUE
) STRICT, WITHOUT ROWID;

-- A run keeps the source that it began with, so that neither an edit nor a deletion changes its course.
CREATE TABLE workflow_runs (
    number       INTEGER PRIMARY KEY,
    turn         TEXT NOT NULL UNIQUE REFERENCES turns (id) ON DELETE CASCADE,
    conversation TEXT NOT NULL,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    workflow     TEXT NOT NULL,
    author       TEXT NOT NULL,
    resumable    INTEGER NOT NULL DEFAULT 1,
    source       TEXT NOT NULL
) STRICT;

CREATE INDEX workflow_runs_past ON workflow_runs (owner, workflow, number);

CREATE INDEX workflow_runs_resumable ON workflow_runs (resumable);
