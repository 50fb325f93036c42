-- name: SaveTurn :exec
INSERT INTO turns (id, owner, conversation, position, version, chosen, status, agent, model, model_name, depth, search,
                   input_tokens, cached_tokens, output_tokens, cost, error, started_at, ended_at, detail)
VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET
    chosen = 1, status = excluded.status, input_tokens = excluded.input_tokens, cached_tokens = excluded.cached_tokens,
    output_tokens = excluded.output_tokens, cost = excluded.cost, error = excluded.error, ended_at = excluded.ended_at,
    model_name = excluded.model_name, detail = excluded.detail;

-- name: Unchoose :exec
UPDATE turns SET chosen = 0 WHERE conversation = ? AND position = ? AND chosen = 1 AND id <> ?;

-- name: LastTurn :one
SELECT * FROM turns WHERE conversation = ? AND chosen = 1 ORDER BY position DESC LIMIT 1;

-- name: TurnVersion :one
SELECT * FROM turns WHERE conversation = ? AND position = ? AND version = ?;

-- name: ChosenTurns :many
SELECT sqlc.embed(t), (SELECT count(*) FROM turns v WHERE v.conversation = t.conversation AND v.position = t.position) AS versions
FROM turns t
WHERE t.conversation = @conversation AND t.chosen = 1 AND t.position >= @first AND t.position <= @last
ORDER BY t.position;

-- name: CountVersions :one
SELECT count(*) FROM turns WHERE conversation = ? AND position = ?;

-- name: SaveItem :exec
INSERT INTO items (id, owner, turn, seq, kind, created_at, expires_at, detail, producer, text, opaque)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET
    kind = excluded.kind, expires_at = excluded.expires_at, detail = excluded.detail, producer = excluded.producer, text = excluded.text, opaque = excluded.opaque;

-- name: TurnItems :many
SELECT * FROM items WHERE turn = ? ORDER BY seq;

-- name: ItemsBefore :many
SELECT i.id, t.position, CAST(octet_length(i.text) AS INTEGER) AS size
FROM turns t CROSS JOIN items i
WHERE t.conversation = @conversation AND t.chosen = 1 AND t.position <= @position
  AND i.turn = t.id AND (t.position < @position OR i.seq < @seq)
ORDER BY t.position DESC, i.seq DESC
LIMIT @most;

-- name: ItemsAfter :many
SELECT i.id, t.position, CAST(octet_length(i.text) AS INTEGER) AS size
FROM turns t CROSS JOIN items i
WHERE t.conversation = @conversation AND t.chosen = 1 AND t.position >= @position
  AND i.turn = t.id AND (t.position > @position OR i.seq > @seq)
ORDER BY t.position, i.seq
LIMIT @most;

-- name: Items :many
SELECT * FROM items WHERE id IN (sqlc.slice(ids));

-- name: RecentMessages :many
SELECT i.text
FROM turns t CROSS JOIN items i
WHERE t.conversation = @conversation AND t.chosen = 1 AND i.turn = t.id AND i.seq = 0 AND i.kind = 'user'
ORDER BY t.position DESC
LIMIT @most;

-- name: AddChunk :exec
INSERT INTO chunks (owner, item, text) VALUES (?, ?, ?);

-- name: DeleteChunks :exec
DELETE FROM chunks WHERE item = ?;

-- name: Chunks :many
SELECT item, text FROM chunks ORDER BY id;

-- name: AppendText :exec
UPDATE items SET text = text || CAST(@more AS TEXT) WHERE id = @id;

-- name: RunningTurns :many
SELECT id, owner, conversation FROM turns WHERE status = 'running';

-- name: SetTurnStatus :exec
UPDATE turns SET status = ? WHERE id = ?;

-- name: LeaveUnread :exec
UPDATE conversations SET status = ?, unread = unread + 1 WHERE id = ?;

-- name: Summary :one
SELECT through, text FROM summaries WHERE conversation = ? AND model = ?;

-- name: SaveSummary :exec
INSERT INTO summaries (conversation, model, owner, through, text) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (conversation, model) DO UPDATE SET through = excluded.through, text = excluded.text;

-- name: Gathered :many
SELECT i.detail FROM turns t CROSS JOIN items i
WHERE t.conversation = @conversation AND t.chosen = 1 AND t.position > @after AND i.turn = t.id
  AND (i.kind = 'plan' OR instr(i.detail, '"files":') > 0)
ORDER BY t.position DESC, i.seq DESC
LIMIT 500;

-- name: PositionOf :one
SELECT t.position FROM turns t WHERE t.id = @id OR t.id = (SELECT i.turn FROM items i WHERE i.id = @id);
