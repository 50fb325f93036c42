-- name: Agents :many
SELECT id, record FROM agents WHERE owner = ? ORDER BY rowid;

-- name: SaveAgent :exec
INSERT INTO agents (id, owner, record) VALUES (?, ?, ?)
ON CONFLICT (id) DO UPDATE SET record = excluded.record WHERE owner = excluded.owner;

-- name: DeleteAgent :exec
DELETE FROM agents WHERE owner = ? AND id = ?;

-- name: Projects :many
SELECT id, name, instructions, detail FROM projects WHERE owner = ?;

-- name: SaveProject :exec
INSERT INTO projects (id, owner, name, instructions, detail) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, instructions = excluded.instructions, detail = excluded.detail WHERE owner = excluded.owner;

-- name: DeleteProject :exec
DELETE FROM projects WHERE owner = ? AND id = ?;

-- name: CurrentProject :one
SELECT current_project FROM accounts WHERE id = ?;

-- name: SetCurrentProject :exec
UPDATE accounts SET current_project = ? WHERE id = ?;
