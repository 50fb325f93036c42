package api

import (
	"context"

	"parley/internal/protocol"
)

// History brings in the conversations that other programs have stored.
type History struct{ caller }

// Sources lists those programs.
func (s History) Sources(context.Context) ([]protocol.HistorySource, error) {
	return s.backend.Importer.Sources(), nil
}

// Scan finds their conversations, and changes nothing.
func (s History) Scan(ctx context.Context, scan protocol.HistoryScan) (protocol.Findings, error) {
	if err := s.person(); err != nil {
		return protocol.Findings{}, err
	}
	return s.backend.Importer.Scan(ctx, s.owner, scan)
}

// Import starts to bring some in, and goes on if the client leaves.
func (s History) Import(_ context.Context, picked protocol.HistoryImport) error {
	if err := s.person(); err != nil {
		return err
	}
	return s.backend.Importer.Start(s.owner, picked)
}

// Progress says how the latest import stands. An "import" event tells of each change.
func (s History) Progress(context.Context) (protocol.ImportProgress, error) {
	return s.backend.Importer.Progress(s.owner), nil
}

// Await returns once the latest import has ended.
func (s History) Await(ctx context.Context) (protocol.ImportProgress, error) {
	return s.backend.Importer.Await(ctx, s.owner)
}

// Cancel ends the import. What is whole by then stays.
func (s History) Cancel(context.Context) error {
	s.backend.Importer.Cancel(s.owner)
	return nil
}
