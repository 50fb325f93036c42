-- +goose Up
-- A copy of each password's hash, so that a backup carries it to another machine.
-- Sign-ins and links are kept outside the database, where no restore brings one back.
CREATE TABLE passwords (
    account TEXT PRIMARY KEY REFERENCES accounts (id),
    hash    TEXT NOT NULL
) STRICT;
