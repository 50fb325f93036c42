-- name: Delegated :many
SELECT * FROM conversations WHERE root = ? AND +owner = ? AND deleted = 0 ORDER BY id;

-- name: SetDeleted :exec
UPDATE conversations SET deleted = ? WHERE id = ?;

-- name: AbandonForks :exec
UPDATE conversations SET deleted = 1 WHERE deleted = 2;

-- name: CopySummaries :exec
INSERT INTO summaries (conversation, model, owner, through, text)
SELECT CAST(@fork AS TEXT), s.model, s.owner, s.through, s.text FROM summaries s WHERE s.conversation = @source AND s.through < @position;

-- name: ConversationGroups :one
SELECT record FROM conversation_groups WHERE owner = ?;

-- name: SaveConversationGroups :exec
INSERT INTO conversation_groups (owner, record) VALUES (?, ?) ON CONFLICT (owner) DO UPDATE SET record = excluded.record;
