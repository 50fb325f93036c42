-- +goose Up
-- A section is a sidebar folder or a project. One with no row archives nothing by itself.
CREATE TABLE auto_archive (
    owner   TEXT NOT NULL REFERENCES accounts (id),
    section TEXT NOT NULL,
    days    INTEGER NOT NULL,
    PRIMARY KEY (owner, section)
) STRICT;

-- Has a row from the erasing of a conversation until no copy of its text is left in the files.
CREATE TABLE unscrubbed (id INTEGER PRIMARY KEY) STRICT;
