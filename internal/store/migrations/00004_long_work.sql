-- +goose Up
-- The root of a delegated conversation's tree, and empty for any other.
ALTER TABLE conversations ADD COLUMN root TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN continue_at INTEGER NOT NULL DEFAULT 0;

CREATE INDEX conversations_rooted ON conversations (root, id);
CREATE INDEX conversations_continuing ON conversations (continue_at) WHERE continue_at > 0;
-- A fork has deleted = 2 until it is whole.
CREATE INDEX conversations_unfinished ON conversations (id) WHERE deleted = 2;

CREATE TABLE queue (
    id           TEXT PRIMARY KEY,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    conversation TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    position     INTEGER NOT NULL,
    -- Set while the message waits for its time.
    due_at       INTEGER NOT NULL,
    record       TEXT NOT NULL
) STRICT;

CREATE INDEX queue_ordered ON queue (conversation, position);
CREATE INDEX queue_scheduled ON queue (due_at) WHERE due_at > 0;

-- A queued message holds its files as a composer does, under its own id.
-- +goose StatementBegin
CREATE TRIGGER queue_release AFTER DELETE ON queue BEGIN
    DELETE FROM attachments WHERE conversation = old.id AND turn IS NULL;
END;
-- +goose StatementEnd

CREATE TABLE conversation_groups (
    owner  TEXT PRIMARY KEY REFERENCES accounts (id),
    record TEXT NOT NULL
) STRICT;
