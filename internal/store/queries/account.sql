-- name: Accounts :many
SELECT id, record FROM accounts ORDER BY rowid;

-- name: SaveAccount :exec
INSERT INTO accounts (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record;

-- name: OwnSettings :one
SELECT settings FROM accounts WHERE id = ?;

-- name: SaveOwnSettings :exec
UPDATE accounts SET settings = ? WHERE id = ?;

-- name: Starter :one
SELECT owner FROM conversations WHERE id = ?;
