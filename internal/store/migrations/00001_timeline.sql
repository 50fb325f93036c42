-- +goose Up
CREATE TABLE accounts (
    id     TEXT PRIMARY KEY,
    -- Set by the first provider, so that one that was removed is not found again.
    set_up INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO accounts (id) VALUES ('local');

CREATE TABLE agents (
    id            TEXT PRIMARY KEY,
    owner         TEXT NOT NULL REFERENCES accounts (id),
    name          TEXT NOT NULL,
    description   TEXT NOT NULL,
    instructions  TEXT NOT NULL,
    default_model TEXT NOT NULL,
    position      INTEGER NOT NULL
) STRICT;

INSERT INTO agents (id, owner, name, description, instructions, default_model, position)
VALUES ('assistant', 'local', 'Assistant', 'Answers with any model that you have connected.',
        'You are a helpful assistant. Answer in the language and script that the user writes in.', '', 0);

-- A record is a provider and its models as JSON. It never holds a key.
CREATE TABLE providers (
    id     TEXT PRIMARY KEY,
    owner  TEXT NOT NULL REFERENCES accounts (id),
    record TEXT NOT NULL
) STRICT;

-- Agents and models are plain names here, since a conversation outlives them.
CREATE TABLE conversations (
    id              TEXT PRIMARY KEY,
    owner           TEXT NOT NULL REFERENCES accounts (id),
    agent           TEXT NOT NULL,
    title           TEXT NOT NULL,
    title_key       TEXT NOT NULL,
    status          TEXT NOT NULL,
    starred         INTEGER NOT NULL,
    archived        INTEGER NOT NULL,
    unread          INTEGER NOT NULL,
    created_at      INTEGER NOT NULL,
    last_message_at INTEGER NOT NULL,
    deleted         INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX conversations_listed
    ON conversations (owner, archived, starred, last_message_at, id, title_key) WHERE deleted = 0;
CREATE INDEX conversations_deleted ON conversations (id) WHERE deleted = 1;

CREATE TABLE turns (
    id            TEXT PRIMARY KEY,
    owner         TEXT NOT NULL REFERENCES accounts (id),
    conversation  TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    version       INTEGER NOT NULL,
    chosen        INTEGER NOT NULL,
    status        TEXT NOT NULL,
    agent         TEXT NOT NULL,
    model         TEXT NOT NULL,
    model_name    TEXT NOT NULL,
    depth         TEXT NOT NULL,
    input_tokens  INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost          REAL,
    error         TEXT NOT NULL,
    started_at    INTEGER NOT NULL,
    ended_at      INTEGER NOT NULL,
    UNIQUE (conversation, position, version)
) STRICT;

CREATE UNIQUE INDEX turns_chosen ON turns (conversation, position) WHERE chosen = 1;
CREATE INDEX turns_running ON turns (id) WHERE status = 'running';

CREATE TABLE items (
    id         TEXT PRIMARY KEY,
    owner      TEXT NOT NULL REFERENCES accounts (id),
    turn       TEXT NOT NULL REFERENCES turns (id) ON DELETE CASCADE,
    seq        INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    notice     TEXT NOT NULL,
    detail     TEXT NOT NULL,
    producer   TEXT NOT NULL,
    text       TEXT NOT NULL,
    opaque     BLOB,
    UNIQUE (turn, seq)
) STRICT;

-- Streamed text is appended here, so that a save costs the same however long
-- the reply is. It moves into its item when the turn ends.
CREATE TABLE chunks (
    id    INTEGER PRIMARY KEY,
    owner TEXT NOT NULL REFERENCES accounts (id),
    item  TEXT NOT NULL REFERENCES items (id) ON DELETE CASCADE,
    text  TEXT NOT NULL
) STRICT;

CREATE INDEX chunks_item ON chunks (item);

CREATE TABLE summaries (
    conversation TEXT PRIMARY KEY REFERENCES conversations (id) ON DELETE CASCADE,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    through      INTEGER NOT NULL,
    text         TEXT NOT NULL
) STRICT;

-- The draft of a conversation not yet started has an empty conversation.
CREATE TABLE drafts (
    owner        TEXT NOT NULL REFERENCES accounts (id),
    conversation TEXT NOT NULL,
    text         TEXT NOT NULL,
    PRIMARY KEY (owner, conversation)
) STRICT;
