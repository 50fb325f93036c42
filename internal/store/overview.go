package store

import (
	"context"

	"parley/internal/fault"
	"parley/internal/protocol"
)

// An overview reads so many turns, and lists so many of each sort of file.
const (
	overviewTurns = 200
	overviewFiles = 100
)

// Overview returns a conversation's last plan, and its latest files.
func (s *Store) Overview(ctx context.Context, conversation string) (o protocol.Overview, err error) {
	last, err := s.LastTurn(ctx, conversation)
	if fault.Is(err, fault.NotFound) {
		return o, nil
	} else if err != nil {
		return o, err
	}
	details, err := s.read.Gathered(ctx, conversation, int64(last.Position-overviewTurns))
	for i := 0; err == nil && i < len(details); i++ {
		var d detail
		if err = decode(details[i], &d); o.Plan == nil {
			o.Plan = d.Steps
		}
		o.Files = append(o.Files, d.Files...)
	}
	if err == nil {
		o.Attachments, err = s.AttachmentsThrough(ctx, conversation, last.Position)
	}
	o.Files, o.Attachments = o.Files[:min(len(o.Files), overviewFiles)], o.Attachments[max(len(o.Attachments)-overviewFiles, 0):]
	return o, explain(err)
}
