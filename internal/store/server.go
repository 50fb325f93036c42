package store

import (
	"context"

	"parley/internal/tool"
)

// Servers returns the owner's MCP servers, oldest first.
func (s *Store) Servers(ctx context.Context, owner string) ([]tool.Server, error) {
	return records[tool.Server](s.read.Servers(ctx, owner))
}

// SaveServer creates or replaces an MCP server.
func (s *Store) SaveServer(ctx context.Context, owner string, server tool.Server) error {
	return s.Write(ctx, func(tx *Tx) error { return tx.q.SaveServer(tx.ctx, server.ID, owner, encode(server)) })
}

// DeleteServer removes an MCP server.
func (s *Store) DeleteServer(ctx context.Context, owner, id string) error {
	return s.Write(ctx, func(tx *Tx) error { return tx.q.DeleteServer(tx.ctx, owner, id) })
}
