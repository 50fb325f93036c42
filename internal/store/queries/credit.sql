-- name: Balance :one
SELECT balance FROM ledger WHERE owner = ? ORDER BY id DESC LIMIT 1;

-- name: LastEntry :one
SELECT CAST(coalesce(max(id), 0) AS INTEGER) FROM ledger;

-- name: AppendEntry :exec
INSERT INTO ledger (id, owner, at, amount, balance, grantor, note, usage) VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: Ledger :many
SELECT l.id, l.at, l.amount, l.balance, l.grantor, l.note, u.agent, u.model, u.input, u.output, u.estimated
FROM ledger l LEFT JOIN usage u ON u.id = l.usage
WHERE l.owner = ? AND l.id < ? ORDER BY l.id DESC LIMIT ?;

-- name: Price :one
SELECT * FROM prices WHERE model = ?;

-- name: Prices :many
SELECT * FROM prices;

-- name: SavePrice :exec
INSERT OR REPLACE INTO prices (model, input, output, cache_read, cache_write) VALUES (?, ?, ?, ?, ?);

-- name: DeletePrice :exec
DELETE FROM prices WHERE model = ?;

-- name: MonthlyBudget :one
SELECT monthly FROM budgets WHERE owner = ?;

-- name: SaveMonthlyBudget :exec
INSERT OR REPLACE INTO budgets (owner, monthly) VALUES (?, ?);

-- name: DeleteMonthlyBudget :exec
DELETE FROM budgets WHERE owner = ?;

-- name: RenamePrices :exec
UPDATE OR REPLACE prices SET model = CAST(@renamed AS TEXT) || substr(model, length(CAST(@name AS TEXT)) + 1) WHERE model > @name || '/' AND model < @name || '0';
