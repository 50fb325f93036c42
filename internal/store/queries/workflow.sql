-- name: Workflows :many
SELECT record FROM workflows ORDER BY id;

-- name: WorkflowSource :one
SELECT source FROM workflows WHERE id = ?;

-- name: SaveWorkflow :exec
INSERT INTO workflows (id, owner, record, source) VALUES (?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET record = excluded.record, source = excluded.source;

-- name: ChangeWorkflow :exec
UPDATE workflows SET record = ? WHERE id = ?;

-- name: DeleteWorkflow :exec
DELETE FROM workflows WHERE id = ?;

-- name: Codes :many
SELECT * FROM codes ORDER BY holder;

-- name: SetCode :exec
INSERT INTO codes (holder, code) VALUES (?, ?) ON CONFLICT (holder) DO UPDATE SET code = excluded.code;

-- name: DeleteCode :exec
DELETE FROM codes WHERE holder = ?;

-- name: BeginRun :execrows
INSERT INTO workflow_runs (turn, conversation, owner, workflow, author, source)
SELECT ?, ?, ?, w.id, w.owner, w.source FROM workflows w WHERE w.id = ?;

-- name: RunOf :one
SELECT * FROM workflow_runs WHERE turn = ?;

-- name: PastRuns :many
SELECT sqlc.embed(t), CAST(substr(i.text, 1, 200) AS TEXT) AS message
FROM workflow_runs r
JOIN turns t ON t.id = r.turn
JOIN conversations c ON c.id = r.conversation
JOIN items i ON i.turn = r.turn AND i.seq = 0
WHERE r.owner = ? AND r.workflow = ? AND r.number < ? AND c.deleted = 0
ORDER BY r.number DESC LIMIT 50;

-- name: ResumableRuns :many
SELECT r.turn, r.conversation, r.owner FROM workflow_runs r WHERE r.resumable = 1 ORDER BY r.number DESC;

-- name: RetireRun :exec
UPDATE workflow_runs SET resumable = 0 WHERE turn = ?;

-- name: RetireRuns :exec
UPDATE workflow_runs SET resumable = 0 WHERE resumable = 1;
