-- +goose Up
-- The token is the secret part of the page's link. It stays the same when the page is closed and opened again.
CREATE TABLE shares (
    conversation TEXT PRIMARY KEY REFERENCES conversations (id) ON DELETE CASCADE,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    token        TEXT NOT NULL UNIQUE,
    public       INTEGER NOT NULL DEFAULT 0,
    reasoning    INTEGER NOT NULL DEFAULT 0,
    tools        INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX shares_public ON shares (public);

-- Where each message went, by the name that its client gave it. With no conversation, it was called off.
CREATE TABLE receipts (
    owner        TEXT NOT NULL REFERENCES accounts (id),
    id           TEXT NOT NULL,
    conversation TEXT NOT NULL,
    created_at   INTEGER NOT NULL,
    PRIMARY KEY (owner, id)
) STRICT, WITHOUT ROWID;

CREATE INDEX receipts_age ON receipts (created_at);
