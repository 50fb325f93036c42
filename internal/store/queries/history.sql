-- name: Imported :one
SELECT conversation, record FROM imports WHERE owner = ? AND origin = ?;

-- name: SaveImported :exec
INSERT INTO imports (owner, origin, conversation, record) VALUES (?, ?, ?, ?)
ON CONFLICT (owner, origin) DO UPDATE SET conversation = excluded.conversation, record = excluded.record;

-- name: OriginOf :one
SELECT origin, record FROM imports WHERE conversation = ? AND owner = ?;

-- name: RanSession :one
SELECT count(*) FROM own_sessions WHERE owner = ? AND session = ?;

-- name: SaveOwnSession :exec
INSERT OR IGNORE INTO own_sessions (owner, session) VALUES (?, ?);

-- name: Adopt :exec
UPDATE conversations SET agent = @heir WHERE owner = @owner AND deleted = 0 AND agent = @orphan;
