-- +goose Up
CREATE TABLE accounts (
    id     TEXT PRIMARY KEY,
    -- Set by the first provider, so that one that was removed is not found again.
    set_up INTEGER NOT NULL DEFAULT 0,
    current_project TEXT NOT NULL DEFAULT ''
) STRICT;

INSERT INTO accounts (id) VALUES ('local');

-- A record is the whole of its row's subject, as JSON. It never holds a secret.
CREATE TABLE agents (
    id     TEXT PRIMARY KEY,
    owner  TEXT NOT NULL REFERENCES accounts (id),
    record TEXT NOT NULL
) STRICT;

INSERT INTO agents (id, owner, record) VALUES
    ('assistant', 'local', json_object(
        'name', 'Assistant', 'position', 0, 'allowChat', json('true'),
        'description', 'Answers with any model that you have connected.',
        'instructions', 'You are a helpful assistant. Answer in the language and script that the user writes in.',
        'tools', json_array('current_time', 'read_page'))),
    ('researcher', 'local', json_object(
        'name', 'Researcher', 'position', 1, 'allowChat', json('true'),
        'description', 'Searches the web, reads the sources and cites them.',
        'instructions', 'You research questions on the web. Search first, read the most trustworthy sources, and compare them. Lead with the answer, link each claim to its source, and say what is uncertain or out of date. Answer in the language and script that the user writes in.',
        'tools', json_array('current_time', 'web_search', 'read_page'))),
    ('editor', 'local', json_object(
        'name', 'Editor', 'position', 2, 'allowChat', json('true'),
        'description', 'Polishes and translates your writing, in your own voice.',
        'instructions', 'You edit and translate. Given a text with no request, correct and tighten it in its own language, keeping its meaning, voice and formatting. When translating, write as a native would, in the script and regional usage asked for. Give the finished text first, then at most three short notes on changes that matter.',
        'tools', json_array()));

CREATE TABLE projects (
    id           TEXT PRIMARY KEY,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    name         TEXT NOT NULL,
    instructions TEXT NOT NULL
) STRICT;

CREATE TABLE mcp_servers (
    id     TEXT PRIMARY KEY,
    owner  TEXT NOT NULL REFERENCES accounts (id),
    record TEXT NOT NULL
) STRICT;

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
CREATE INDEX conversations_active ON conversations (owner) WHERE status IN ('running', 'waiting');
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
    search        INTEGER NOT NULL,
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
    -- Set while the item is a card that waits.
    expires_at INTEGER,
    detail     TEXT NOT NULL,
    producer   TEXT NOT NULL,
    text       TEXT NOT NULL,
    opaque     BLOB,
    UNIQUE (turn, seq)
) STRICT;

CREATE INDEX items_waiting ON items (expires_at) WHERE expires_at IS NOT NULL;

-- The tools that the user has allowed for the rest of a conversation.
CREATE TABLE grants (
    conversation TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    tool         TEXT NOT NULL,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    PRIMARY KEY (conversation, tool)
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
    conversation TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    model        TEXT NOT NULL,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    through      INTEGER NOT NULL,
    text         TEXT NOT NULL,
    PRIMARY KEY (conversation, model)
) STRICT;

-- The draft of a conversation not yet started has an empty conversation.
CREATE TABLE drafts (
    owner        TEXT NOT NULL REFERENCES accounts (id),
    conversation TEXT NOT NULL,
    text         TEXT NOT NULL,
    PRIMARY KEY (owner, conversation)
) STRICT;
