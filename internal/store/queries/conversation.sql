-- name: Conversation :one
SELECT * FROM conversations WHERE owner = ? AND id = ? AND deleted = 0;

-- name: Conversations :many
SELECT * FROM conversations
WHERE owner = @owner AND archived = @archived AND deleted = 0
  AND (starred, last_message_at, id) < (CAST(@starred AS INTEGER), CAST(@last_message_at AS INTEGER), CAST(@id AS TEXT))
  AND instr(title_key, CAST(@filter AS TEXT)) > 0
ORDER BY starred DESC, last_message_at DESC, id DESC
LIMIT @most;

-- name: GroupedConversations :many
SELECT * FROM conversations
WHERE owner = @owner AND archived = @archived AND deleted = 0
  AND (starred, last_message_at, id) < (CAST(@starred AS INTEGER), CAST(@last_message_at AS INTEGER), CAST(@id AS TEXT))
  AND coalesce(nullif(folder, ''), project) = +CAST(@filter AS TEXT) AND +root = ''
ORDER BY starred DESC, last_message_at DESC, id DESC
LIMIT @most;

-- name: ActiveConversations :many
SELECT * FROM conversations WHERE owner = ? AND status IN ('running', 'waiting');

-- name: SaveConversation :exec
INSERT INTO conversations (id, owner, agent, title, title_key, status, starred, archived, unread, created_at, last_message_at, detail, project, folder, root, continue_at, source)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET
    title = excluded.title, title_key = excluded.title_key, status = excluded.status, starred = excluded.starred,
    archived = excluded.archived, unread = excluded.unread, last_message_at = excluded.last_message_at,
    agent = excluded.agent, detail = excluded.detail, project = excluded.project, folder = excluded.folder, continue_at = excluded.continue_at;

-- name: MarkDeleted :exec
UPDATE conversations SET deleted = 1 WHERE owner = ? AND id = ?;

-- name: NextDeleted :one
SELECT id FROM conversations WHERE deleted = 1 LIMIT 1;

-- name: PurgeTurns :execrows
DELETE FROM turns WHERE id IN (SELECT t.id FROM turns t WHERE t.conversation = ? LIMIT 16);

-- name: PurgeConversation :exec
DELETE FROM conversations WHERE id = ?;

-- name: Draft :one
SELECT text FROM drafts WHERE owner = ? AND conversation = ?;

-- name: SaveDraft :exec
INSERT INTO drafts (owner, conversation, text) VALUES (?, ?, ?)
ON CONFLICT (owner, conversation) DO UPDATE SET text = excluded.text;

-- name: DeleteDraft :exec
DELETE FROM drafts WHERE owner = ? AND conversation = ?;
