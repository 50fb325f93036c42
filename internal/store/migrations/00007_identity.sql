-- +goose Up
-- A database's copies have its identity, and one that was begun afresh has another.
CREATE TABLE identity (id TEXT NOT NULL) STRICT;

INSERT INTO identity (id) VALUES (lower(hex(randomblob(16))));

CREATE INDEX imports_placed ON imports (conversation, owner);
