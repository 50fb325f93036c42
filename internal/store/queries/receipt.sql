-- name: AddReceipt :execrows
INSERT INTO receipts (owner, id, conversation, created_at) VALUES (?, ?, ?, ?) ON CONFLICT (owner, id) DO NOTHING;

-- name: Receipt :one
SELECT conversation FROM receipts WHERE owner = ? AND id = ?;

-- name: DeleteOldReceipts :exec
DELETE FROM receipts WHERE created_at < ?;
