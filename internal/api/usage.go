package api

import (
	"context"

	"parley/internal/access/credit"
	"parley/internal/protocol"
)

// Usage is what the models were asked, and what that cost. An administrator sees everyone's, and a member their own.
type Usage struct{ caller }

func (Usage) forMembers() []string { return []string{"Report", "Export"} }

// Report divides a period's usage by day, model, agent and person.
func (s Usage) Report(ctx context.Context, query protocol.UsageQuery) (protocol.UsageReport, error) {
	reader, err := s.reader(ctx)
	if err != nil {
		return protocol.UsageReport{}, err
	}
	return s.backend.Meter.Report(ctx, reader, query)
}

// Export returns it as CSV that is safe to open in a spreadsheet.
func (s Usage) Export(ctx context.Context, asked protocol.UsageExport) (protocol.UsageFile, error) {
	reader, err := s.reader(ctx)
	if err != nil {
		return protocol.UsageFile{}, err
	}
	return s.backend.Meter.Export(ctx, reader, asked)
}

func (c caller) reader(ctx context.Context) (credit.Reader, error) {
	roster, err := c.backend.Agents.Roster(ctx, c.owner)
	return credit.Reader{Account: c.owner, Agents: roster.Offers}, err
}
