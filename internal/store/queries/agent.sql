-- name: Agents :many
SELECT * FROM agents WHERE owner = ? ORDER BY position;
