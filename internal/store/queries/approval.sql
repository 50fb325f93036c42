-- name: WaitingCards :many
SELECT card.id, card.owner, card.created_at, card.expires_at, c.id AS conversation, c.title, c.agent, c.detail AS about, called.detail, card.detail AS card
FROM items card CROSS JOIN turns t CROSS JOIN conversations c CROSS JOIN items called
WHERE card.expires_at IS NOT NULL AND t.id = card.turn AND c.id = t.conversation AND c.deleted = 0
  AND called.turn = card.turn AND called.seq = json_extract(card.detail, '$.card.call')
ORDER BY card.expires_at;

-- name: CardConversation :one
SELECT t.conversation FROM items i CROSS JOIN turns t WHERE i.id = ? AND i.owner = ? AND i.kind IN ('approval', 'form') AND t.id = i.turn;

-- name: Grants :many
SELECT tool FROM grants WHERE conversation = ? ORDER BY tool;

-- name: SaveGrant :exec
INSERT INTO grants (conversation, tool, owner) VALUES (?, ?, ?) ON CONFLICT DO NOTHING;

-- name: DeleteGrant :exec
DELETE FROM grants WHERE conversation = ? AND tool = ?;

-- name: DoubtfulTools :many
SELECT CAST(i.detail ->> '$.call.tool' AS TEXT) FROM turns t JOIN items i ON i.turn = t.id
WHERE t.conversation = @conversation AND t.position >= @earlier AND (t.chosen = 1 OR t.position > @earlier)
  AND i.kind = 'tool' AND i.detail ->> '$.call.state' = 'unknown';

-- name: ClearGrants :exec
DELETE FROM grants WHERE conversation = ?;
