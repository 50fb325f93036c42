-- name: Agents :many
SELECT * FROM agents WHERE owner = ? OR permissions <> '' ORDER BY rowid;

-- name: AllAgents :many
SELECT * FROM agents ORDER BY rowid;

-- name: Agent :many
SELECT * FROM agents WHERE id = ?;

-- name: SaveAgent :exec
INSERT INTO agents (id, owner, record, permissions) VALUES (?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET record = excluded.record, permissions = excluded.permissions WHERE owner = excluded.owner;

-- name: DeleteAgent :exec
DELETE FROM agents WHERE owner = ? AND id = ?;

-- name: Projects :many
SELECT * FROM projects;

-- name: SaveProject :exec
INSERT INTO projects (id, owner, name, instructions, detail) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, instructions = excluded.instructions, detail = excluded.detail WHERE owner = excluded.owner;

-- name: DeleteProject :exec
DELETE FROM projects WHERE owner = ? AND id = ?;

-- name: CurrentProject :one
SELECT current_project FROM accounts WHERE id = ?;

-- name: SetCurrentProject :exec
UPDATE accounts SET current_project = ? WHERE id = ?;

-- name: ClearCurrentProject :exec
UPDATE accounts SET current_project = '' WHERE id = ? AND current_project = ?;
