-- name: AddShare :exec
INSERT INTO shares (conversation, owner, token) VALUES (?, ?, ?) ON CONFLICT (conversation) DO NOTHING;

-- name: ShareOf :one
SELECT * FROM shares WHERE owner = ? AND conversation = ?;

-- name: ShareAt :one
SELECT s.* FROM shares s JOIN conversations c ON c.id = s.conversation WHERE s.token = ? AND c.deleted = 0;

-- name: SetShare :exec
UPDATE shares SET public = ?, reasoning = ?, tools = ? WHERE conversation = ?;

-- name: CloseShares :exec
UPDATE shares SET public = 0 WHERE public = 1;
