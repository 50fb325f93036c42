-- name: Folders :many
SELECT id, name FROM folders WHERE owner = ? ORDER BY position;

-- name: SaveFolder :exec
INSERT INTO folders (id, owner, name, position) VALUES (?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, position = excluded.position WHERE owner = excluded.owner;

-- name: DeleteFolder :exec
DELETE FROM folders WHERE owner = ? AND id = ?;

-- name: EmptyFolder :exec
UPDATE conversations SET folder = '' WHERE owner = ? AND folder = ?;

-- name: EmptyProject :exec
UPDATE conversations SET project = '' WHERE owner = ? AND project = ?;

-- name: Session :one
SELECT record FROM sessions WHERE conversation = ?;

-- name: SaveSession :exec
INSERT INTO sessions (conversation, owner, record) VALUES (?, ?, ?) ON CONFLICT (conversation) DO UPDATE SET record = excluded.record;

-- name: Choices :one
SELECT record FROM choices WHERE owner = ? AND project = ? AND agent = ?;

-- name: SaveChoices :exec
INSERT INTO choices (owner, project, agent, record) VALUES (?, ?, ?, ?)
ON CONFLICT (owner, project, agent) DO UPDATE SET record = excluded.record;

-- name: FoundAgents :many
SELECT known FROM found_agents WHERE owner = ?;

-- name: SaveFoundAgent :exec
INSERT INTO found_agents (owner, known) VALUES (?, ?) ON CONFLICT DO NOTHING;

-- name: WorkingTurns :many
SELECT * FROM turns WHERE conversation = ? AND detail LIKE '%"path":%' ORDER BY position, version;
