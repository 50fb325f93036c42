-- name: Attachment :one
SELECT a.conversation, a.turn, a.record FROM attachments a LEFT JOIN conversations c ON c.id = a.conversation
WHERE a.owner = ? AND a.id = ? AND coalesce(c.deleted, 0) = 0;

-- name: UnsentAttachments :many
SELECT record FROM attachments WHERE conversation = ? AND turn IS NULL AND owner = ?;

-- name: ChosenAttachments :many
SELECT a.record, t.position FROM attachments a JOIN turns t ON t.id = a.turn WHERE a.conversation = ? AND t.chosen = 1;

-- name: SaveAttachment :exec
INSERT INTO attachments (id, owner, conversation, turn, hash, record) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET conversation = excluded.conversation, turn = excluded.turn, record = excluded.record;

-- name: IsUnsent :one
SELECT count(*) FROM attachments WHERE id = ? AND turn IS NULL;

-- name: DeleteUnsentAttachment :exec
DELETE FROM attachments WHERE owner = ? AND id = ? AND turn IS NULL;

-- name: DeleteUnsentAttachments :exec
DELETE FROM attachments WHERE conversation = ? AND turn IS NULL;

-- name: ReleasedFiles :many
SELECT hash FROM released_files LIMIT 64;

-- name: FileInUse :one
SELECT EXISTS (SELECT 1 FROM attachments WHERE hash = ?);

-- name: ForgetReleasedFile :exec
DELETE FROM released_files WHERE hash = ?;

-- name: ReadAttachment :many
SELECT record FROM attachments WHERE hash = ? AND record ->> '$.content.format' != '' LIMIT 1;
