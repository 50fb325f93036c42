-- name: Imported :one
SELECT conversation, record FROM imports WHERE owner = ? AND origin = ?;

-- name: SaveImported :exec
INSERT INTO imports (owner, origin, conversation, record) VALUES (?, ?, ?, ?)
ON CONFLICT (owner, origin) DO UPDATE SET record = excluded.record;

-- name: RanSession :one
SELECT count(*) FROM own_sessions WHERE owner = ? AND session = ?;

-- name: SaveOwnSession :exec
INSERT OR IGNORE INTO own_sessions (owner, session) VALUES (?, ?);

-- name: Adopt :exec
UPDATE conversations SET agent = @heir WHERE owner = @owner AND deleted = 0 AND agent = @orphan;
