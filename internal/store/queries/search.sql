-- name: Unindexed :many
SELECT * FROM unindexed LIMIT ?;

-- name: ForgetUnindexed :exec
DELETE FROM unindexed WHERE conversation = ? AND changes = ?;

-- name: UnindexAll :exec
INSERT OR REPLACE INTO unindexed (conversation, position) SELECT id, 0 FROM conversations;

-- name: IndexMark :one
SELECT mark FROM index_mark;

-- name: SetIndexMark :exec
UPDATE index_mark SET mark = ?;

-- name: Heading :one
SELECT title, last_message_at FROM conversations WHERE id = ? AND deleted = 0;

-- name: Passages :many
SELECT i.id, t.position, i.seq, i.kind, i.created_at, CAST(iif(i.kind = 'plan', i.detail, i.text) AS TEXT) AS text
FROM turns t CROSS JOIN items i
WHERE t.conversation = @conversation AND t.chosen = 1 AND t.position >= @position
  AND i.turn = t.id AND (t.position > @position OR i.seq > @seq) AND i.kind IN ('user', 'assistant', 'reasoning', 'plan')
ORDER BY t.position, i.seq
LIMIT @most;

-- name: Filtered :many
SELECT id FROM conversations
WHERE owner = @owner AND deleted = 0 AND archived <= @archived
  AND (agent = @agent OR @agent = '') AND (project = @project OR @project = '')
  AND (iif(source = '', 'parley', source) = CAST(@source AS TEXT) OR @source = '');
