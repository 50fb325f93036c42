-- +goose Up
-- A detail is JSON of what no query looks at.
ALTER TABLE conversations ADD COLUMN detail TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN project TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN folder TEXT NOT NULL DEFAULT '';
ALTER TABLE turns ADD COLUMN detail TEXT NOT NULL DEFAULT '';
ALTER TABLE projects ADD COLUMN detail TEXT NOT NULL DEFAULT '';

-- The sidebar shows a conversation in its folder, or else under its project.
CREATE INDEX conversations_grouped
    ON conversations (owner, coalesce(nullif(folder, ''), project), archived, starred, last_message_at, id) WHERE deleted = 0;

CREATE TABLE folders (
    id       TEXT PRIMARY KEY,
    owner    TEXT NOT NULL REFERENCES accounts (id),
    name     TEXT NOT NULL,
    position INTEGER NOT NULL
) STRICT;

-- What a coding agent's engine needs to go on with its own session.
CREATE TABLE sessions (
    conversation TEXT PRIMARY KEY REFERENCES conversations (id) ON DELETE CASCADE,
    owner        TEXT NOT NULL REFERENCES accounts (id),
    record       BLOB NOT NULL
) STRICT;

-- What the user last picked for an agent, in a project or with none.
CREATE TABLE choices (
    owner   TEXT NOT NULL REFERENCES accounts (id),
    project TEXT NOT NULL,
    agent   TEXT NOT NULL,
    record  TEXT NOT NULL,
    PRIMARY KEY (owner, project, agent)
) STRICT;

-- The known agents that have been added once, so that a deleted one is not found again.
CREATE TABLE found_agents (
    owner TEXT NOT NULL REFERENCES accounts (id),
    known TEXT NOT NULL,
    PRIMARY KEY (owner, known)
) STRICT;
