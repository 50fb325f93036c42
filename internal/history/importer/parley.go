package importer

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"parley/internal/export"
	"parley/internal/history"
	"parley/internal/protocol"
)

// parley is Parley's own JSON export. It has more than a transcript can hold, so package export loads it.
var parley = history.Source{ID: "parley", Name: "Parley"}

func (m *Importer) library(owner string) export.Library {
	return export.Library{Owner: owner, Conversations: m.Conversations, Shelf: m.Shelf}
}

// lookInOwn finds nothing, and no fault, in a file of another kind.
func lookInOwn(path string) ([]*tree, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	heading, err := export.Inspect(file)
	if errors.Is(err, export.ErrOtherFile) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return []*tree{{source: parley, own: &heading, Found: history.Found{ID: heading.ID, Title: heading.Title, UpdatedAt: heading.UpdatedAt, Messages: heading.Messages}}}, nil
}

func (m *Importer) standingOfOwn(ctx context.Context, owner string, t *tree, finding protocol.Finding) (protocol.Finding, error) {
	there, err := m.library(owner).Find(ctx, *t.own)
	if finding.Outcome = protocol.ImportNew; there != "" {
		finding.Outcome, finding.Cause, finding.Conversation = protocol.ImportThere, export.ErrThere, there
	}
	return finding, err
}

func (r *run) loadOwn(ctx context.Context, finding protocol.Finding) {
	file, err := os.Open(filepath.Join(r.uploadFolder(r.owner, r.upload), uploadName))
	if err == nil {
		defer file.Close()
		finding.Conversation, err = r.library(r.owner).Load(ctx, file)
	}
	r.report(finding, err)
}
