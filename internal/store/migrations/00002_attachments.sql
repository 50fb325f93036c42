-- +goose Up
-- A row is one use of a file: by a turn, or with none by its conversation's composer.
CREATE TABLE attachments (
    id           TEXT PRIMARY KEY,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    conversation TEXT NOT NULL,
    turn         TEXT REFERENCES turns (id) ON DELETE CASCADE,
    hash         TEXT NOT NULL,
    record       TEXT NOT NULL
) STRICT;

CREATE INDEX attachments_placed ON attachments (conversation, turn);
CREATE INDEX attachments_turn ON attachments (turn);
CREATE INDEX attachments_hash ON attachments (hash);

-- Files that may have lost their last use. A row stays until that has been
-- checked and the file erased, so that no crash leaves one behind.
CREATE TABLE released_files (hash TEXT PRIMARY KEY) STRICT;

-- +goose StatementBegin
CREATE TRIGGER attachments_release AFTER DELETE ON attachments BEGIN
    INSERT OR IGNORE INTO released_files (hash) VALUES (old.hash);
END;
-- +goose StatementEnd
