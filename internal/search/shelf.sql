-- A key follows its text's time, so that key order is the order of hits.
CREATE TABLE SHELF (
    key          INTEGER PRIMARY KEY,
    conversation TEXT NOT NULL,
    position     INTEGER NOT NULL,
    seq          INTEGER NOT NULL,
    item         TEXT NOT NULL,
    kind         TEXT NOT NULL,
    text         TEXT NOT NULL
) STRICT;

CREATE INDEX SHELF_placed ON SHELF (conversation, position, seq);

-- It keeps no positions, since each candidate is checked against its text.
CREATE VIRTUAL TABLE SHELF_tokens USING fts5 (tokens, content = '', columnsize = 0, detail = none, tokenize = ascii);

INSERT INTO SHELF_tokens (SHELF_tokens, rank) VALUES ('secure-delete', 1), ('automerge', 8), ('hashsize', 16777216);
