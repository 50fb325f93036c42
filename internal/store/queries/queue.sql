-- name: Queue :many
SELECT position, record FROM queue WHERE conversation = ? ORDER BY position;

-- name: SaveQueued :exec
INSERT INTO queue (id, owner, conversation, position, due_at, record) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET position = excluded.position, due_at = excluded.due_at, record = excluded.record;

-- name: DeleteQueued :exec
DELETE FROM queue WHERE id = ?;

-- name: Queues :many
SELECT DISTINCT owner, conversation FROM queue;

-- name: Scheduled :many
SELECT owner, conversation, due_at FROM queue WHERE due_at > 0;

-- name: Continuing :many
SELECT owner, id, continue_at FROM conversations WHERE continue_at > 0 AND deleted = 0;

-- name: DeleteQueue :exec
DELETE FROM queue WHERE conversation = ?;
