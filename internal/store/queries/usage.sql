-- name: SaveUsage :execlastid
INSERT INTO usage (at, owner, agent, model, requests, input, cached, output, cost, charged, budgeted, estimated, unpriced)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: SaveUsedAgent :exec
INSERT INTO used_agents (owner, agent, name) VALUES (?, ?, ?)
ON CONFLICT (owner, agent) DO UPDATE SET name = excluded.name WHERE name <> excluded.name;

-- name: UsedAgents :many
SELECT agent, name FROM used_agents WHERE owner = ?;

-- name: UsageOfRequests :many
SELECT owner, agent, model,
    CAST(sum(requests) AS INTEGER) AS requests, CAST(sum(input) AS INTEGER) AS input, CAST(sum(cached) AS INTEGER) AS cached,
    CAST(sum(output) AS INTEGER) AS output, CAST(sum(cost) AS INTEGER) AS cost, CAST(sum(charged) AS INTEGER) AS charged,
    CAST(sum(estimated) AS INTEGER) AS estimated, CAST(sum(unpriced) AS INTEGER) AS unpriced
FROM usage WHERE at >= sqlc.arg(since) AND at < sqlc.arg(until) AND (owner = sqlc.arg(owner) OR sqlc.arg(owner) = '')
GROUP BY owner, agent, model;

-- name: UsageOfDays :many
SELECT owner, agent, model,
    CAST(sum(requests) AS INTEGER) AS requests, CAST(sum(input) AS INTEGER) AS input, CAST(sum(cached) AS INTEGER) AS cached,
    CAST(sum(output) AS INTEGER) AS output, CAST(sum(cost) AS INTEGER) AS cost, CAST(sum(charged) AS INTEGER) AS charged,
    CAST(sum(estimated) AS INTEGER) AS estimated, CAST(sum(unpriced) AS INTEGER) AS unpriced
FROM usage_days WHERE at >= sqlc.arg(since) AND at < sqlc.arg(until) AND (owner = sqlc.arg(owner) OR sqlc.arg(owner) = '')
GROUP BY owner, agent, model;

-- name: UsageOfQuarters :one
SELECT
    CAST(coalesce(sum(requests), 0) AS INTEGER) AS requests, CAST(coalesce(sum(input), 0) AS INTEGER) AS input,
    CAST(coalesce(sum(cached), 0) AS INTEGER) AS cached, CAST(coalesce(sum(output), 0) AS INTEGER) AS output,
    CAST(coalesce(sum(cost), 0) AS INTEGER) AS cost, CAST(coalesce(sum(charged), 0) AS INTEGER) AS charged,
    CAST(coalesce(sum(estimated), 0) AS INTEGER) AS estimated, CAST(coalesce(sum(unpriced), 0) AS INTEGER) AS unpriced
FROM usage_quarters WHERE owner = sqlc.arg(owner) AND at >= sqlc.arg(since) AND at < sqlc.arg(until);

-- name: Budgeted :one
SELECT CAST(coalesce(sum(budgeted), 0) AS INTEGER) FROM usage_quarters WHERE owner = sqlc.arg(owner) AND at >= sqlc.arg(since);
