-- +goose Up
-- Money is in millionths of a US dollar.

-- A row is one request to a model, or one report of a coding agent's. It names no conversation, and outlives it.
CREATE TABLE usage (
    id        INTEGER PRIMARY KEY,
    at        INTEGER NOT NULL,
    owner     TEXT NOT NULL REFERENCES accounts (id),
    agent     TEXT NOT NULL,
    model     TEXT NOT NULL,
    requests  INTEGER NOT NULL,
    input     INTEGER NOT NULL,
    cached    INTEGER NOT NULL,
    output    INTEGER NOT NULL,
    cost      INTEGER NOT NULL,
    -- What the owner paid in credits, and what counts against a monthly budget.
    charged   INTEGER NOT NULL,
    budgeted  INTEGER NOT NULL,
    estimated INTEGER NOT NULL,
    unpriced  INTEGER NOT NULL
) STRICT;

CREATE INDEX usage_timed ON usage (at);

-- What each agent was called when a person last used it.
CREATE TABLE used_agents (
    owner TEXT NOT NULL REFERENCES accounts (id),
    agent TEXT NOT NULL,
    name  TEXT NOT NULL,
    PRIMARY KEY (owner, agent)
) STRICT, WITHOUT ROWID;

-- Sums for each UTC day, which begins at its `at`.
CREATE TABLE usage_days (
    at        INTEGER NOT NULL,
    owner     TEXT NOT NULL,
    agent     TEXT NOT NULL,
    model     TEXT NOT NULL,
    requests  INTEGER NOT NULL,
    input     INTEGER NOT NULL,
    cached    INTEGER NOT NULL,
    output    INTEGER NOT NULL,
    cost      INTEGER NOT NULL,
    charged   INTEGER NOT NULL,
    estimated INTEGER NOT NULL,
    unpriced  INTEGER NOT NULL,
    PRIMARY KEY (at, owner, agent, model)
) STRICT, WITHOUT ROWID;

-- Sums for each quarter of an hour, of which the days of every time zone are made. The empty owner is everyone.
CREATE TABLE usage_quarters (
    owner     TEXT NOT NULL,
    at        INTEGER NOT NULL,
    requests  INTEGER NOT NULL,
    input     INTEGER NOT NULL,
    cached    INTEGER NOT NULL,
    output    INTEGER NOT NULL,
    cost      INTEGER NOT NULL,
    charged   INTEGER NOT NULL,
    budgeted  INTEGER NOT NULL,
    estimated INTEGER NOT NULL,
    unpriced  INTEGER NOT NULL,
    PRIMARY KEY (owner, at)
) STRICT, WITHOUT ROWID;

-- A row is a grant, by its grantor, or else the charge for a request. It has the balance that it leaves.
CREATE TABLE ledger (
    id      INTEGER PRIMARY KEY,
    owner   TEXT NOT NULL REFERENCES accounts (id),
    at      INTEGER NOT NULL,
    amount  INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    grantor TEXT NOT NULL,
    note    TEXT NOT NULL,
    usage   INTEGER NOT NULL
) STRICT;

CREATE INDEX ledger_owned ON ledger (owner, id);

-- Per million tokens. The model is PROVIDER/MODEL, or 'default'.
CREATE TABLE prices (
    model       TEXT PRIMARY KEY,
    input       INTEGER NOT NULL,
    output      INTEGER NOT NULL,
    cache_read  INTEGER NOT NULL,
    cache_write INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE budgets (
    owner   TEXT PRIMARY KEY REFERENCES accounts (id),
    monthly INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER usage_summed AFTER INSERT ON usage BEGIN
    INSERT INTO usage_days
    VALUES (new.at - new.at % 86400000, new.owner, new.agent, new.model,
        new.requests, new.input, new.cached, new.output, new.cost, new.charged, new.estimated, new.unpriced)
    ON CONFLICT DO UPDATE SET
        requests = requests + new.requests, input = input + new.input, cached = cached + new.cached, output = output + new.output,
        cost = cost + new.cost, charged = charged + new.charged, estimated = estimated + new.estimated, unpriced = unpriced + new.unpriced;
    INSERT INTO usage_quarters
    SELECT whose, new.at - new.at % 900000,
        new.requests, new.input, new.cached, new.output, new.cost, new.charged, new.budgeted, new.estimated, new.unpriced
    FROM (SELECT new.owner AS whose UNION ALL SELECT '') WHERE true
    ON CONFLICT DO UPDATE SET
        requests = requests + new.requests, input = input + new.input, cached = cached + new.cached, output = output + new.output,
        cost = cost + new.cost, charged = charged + new.charged, budgeted = budgeted + new.budgeted,
        estimated = estimated + new.estimated, unpriced = unpriced + new.unpriced;
END;

CREATE TRIGGER ledger_unchanged BEFORE UPDATE ON ledger BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER ledger_kept BEFORE DELETE ON ledger BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

-- This stops INSERT OR REPLACE too, whose deleting fires no trigger.
CREATE TRIGGER ledger_continued BEFORE INSERT ON ledger
WHEN new.id <= coalesce((SELECT max(id) FROM ledger), 0)
    OR new.balance <> new.amount + coalesce((SELECT balance FROM ledger WHERE owner = new.owner ORDER BY id DESC LIMIT 1), 0) BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;
-- +goose StatementEnd

-- Each earlier turn counts as one request. A copy began before its conversation was forked or imported.
INSERT INTO usage (at, owner, agent, model, requests, input, cached, output, cost, charged, budgeted, estimated, unpriced)
SELECT t.started_at, t.owner, t.agent, coalesce(nullif(t.model, ''), t.model_name), 1, t.input_tokens, t.cached_tokens, t.output_tokens,
    CAST(round(coalesce(t.cost, 0) * 1000000) AS INTEGER), 0, CAST(round(coalesce(t.cost, 0) * 1000000) AS INTEGER), 0, t.cost IS NULL
FROM turns t JOIN conversations c ON c.id = t.conversation
WHERE (t.input_tokens + t.output_tokens > 0 OR t.cost > 0)
    AND t.started_at >= max(c.created_at, coalesce(json_extract(nullif(c.detail, ''), '$.importedAt'), 0))
ORDER BY t.started_at;

INSERT OR REPLACE INTO used_agents (owner, agent, name)
SELECT owner, agent, json_extract(nullif(detail, ''), '$.agentName') FROM turns
WHERE (input_tokens + output_tokens > 0 OR cost > 0) AND json_extract(nullif(detail, ''), '$.agentName') IS NOT NULL
ORDER BY started_at;
