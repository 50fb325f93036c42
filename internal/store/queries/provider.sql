-- name: Providers :many
SELECT record FROM providers WHERE owner = ? ORDER BY rowid;

-- name: SaveProvider :exec
INSERT INTO providers (id, owner, record) VALUES (?, ?, ?)
ON CONFLICT (id) DO UPDATE SET record = excluded.record;

-- name: DeleteProvider :exec
DELETE FROM providers WHERE owner = ? AND id = ?;

-- name: MarkSetUp :exec
UPDATE accounts SET set_up = 1 WHERE id = ?;

-- name: IsSetUp :one
SELECT set_up FROM accounts WHERE id = ?;
