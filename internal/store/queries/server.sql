-- name: Servers :many
SELECT record FROM mcp_servers WHERE owner = ? ORDER BY rowid;

-- name: SaveServer :exec
INSERT INTO mcp_servers (id, owner, record) VALUES (?, ?, ?)
ON CONFLICT (id) DO UPDATE SET record = excluded.record;

-- name: DeleteServer :exec
DELETE FROM mcp_servers WHERE owner = ? AND id = ?;
