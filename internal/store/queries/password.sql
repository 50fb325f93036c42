-- name: PasswordHash :one
SELECT hash FROM passwords WHERE account = ?;

-- name: SavePasswordHash :exec
INSERT INTO passwords (account, hash) VALUES (?, ?) ON CONFLICT (account) DO UPDATE SET hash = excluded.hash;
