-- name: AutoArchives :many
SELECT owner, section, days FROM auto_archive;

-- name: SaveAutoArchive :exec
INSERT INTO auto_archive (owner, section, days) VALUES (?, ?, ?) ON CONFLICT (owner, section) DO UPDATE SET days = excluded.days;

-- name: DeleteAutoArchive :exec
DELETE FROM auto_archive WHERE owner = ? AND section = ?;

-- name: TurnsBetween :many
SELECT * FROM turns WHERE conversation = @conversation AND position >= @first AND position <= @last ORDER BY position, version;

-- name: Summaries :many
SELECT model, through, text FROM summaries WHERE conversation = ? ORDER BY model;

-- name: Presence :one
SELECT owner, deleted FROM conversations WHERE id = ?;

-- name: MarkUnscrubbed :exec
INSERT OR IGNORE INTO unscrubbed (id) VALUES (1);

-- name: Unscrubbed :one
SELECT count(*) FROM unscrubbed WHERE id = 1;

-- name: MarkScrubbed :exec
DELETE FROM unscrubbed WHERE id = 1;

-- name: Identity :one
SELECT id FROM identity;

-- name: ForgetSessions :exec
DELETE FROM sessions;

-- name: ConversationIDs :many
SELECT id FROM conversations WHERE owner = ? AND deleted = 0;

-- name: DetailsWithFiles :many
SELECT i.detail FROM turns t JOIN items i ON i.turn = t.id
WHERE t.conversation = ? AND (i.detail LIKE '%"files":%' OR i.detail LIKE '%"whole":%' OR i.detail LIKE '%"attachments":%');
