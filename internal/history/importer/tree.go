package importer

import (
	"cmp"
	"context"
	"slices"

	"parley/internal/export"
	"parley/internal/fault"
	"parley/internal/history"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// tree is a conversation with its sub-agents.
type tree struct {
	history.Found
	source   history.Source
	children []*tree
	// own is set for an export of Parley's.
	own *export.Heading
}

func keyOf(source history.Source, id string) string { return source.ID + ":" + id }

func (t *tree) key() string { return keyOf(t.source, t.ID) }

// walk visits a parent before its children.
func (t *tree) walk(visit func(*tree) error) error {
	err := visit(t)
	for i := 0; err == nil && i < len(t.children); i++ {
		err = t.children[i].walk(visit)
	}
	return err
}

// forestOf returns the roots, newest first. Of two copies the later counts, and a sub-agent whose parent has gone stands alone.
func forestOf(found []*tree) (roots []*tree) {
	slices.SortStableFunc(found, func(a, b *tree) int { return cmp.Compare(b.UpdatedAt, a.UpdatedAt) })
	byKey, above := map[string]*tree{}, map[*tree]*tree{}
	found = slices.DeleteFunc(found, func(t *tree) bool {
		byKey[t.key()] = cmp.Or(byKey[t.key()], t)
		return byKey[t.key()] != t
	})
	for _, t := range found {
		parent := byKey[keyOf(t.source, t.Parent)]
		for up := parent; up != nil; up = above[up] {
			if up == t {
				parent = nil
			}
		}
		if parent == nil || t.Parent == "" {
			roots = append(roots, t)
		} else {
			above[t], parent.children = parent, append(parent.children, t)
		}
	}
	for _, t := range found {
		slices.SortStableFunc(t.children, func(a, b *tree) int { return cmp.Compare(a.StartedAt, b.StartedAt) })
	}
	return roots
}

var (
	alreadyThere = fault.New(fault.ImportedBefore, "It has been imported, and has nothing new.")
	deleted      = fault.New(fault.ImportDeleted, "It was imported, and then deleted in Parley.")
	wentOn       = fault.New(fault.ImportWentOn, "It has been imported, and went on in Parley.")
	ranHere      = fault.New(fault.ImportRanHere, "Parley ran it.")
)

// standing says what an import would do.
func (m *Importer) standing(ctx context.Context, owner string, t *tree) (protocol.Finding, error) {
	finding := protocol.Finding{
		Key: t.key(), Source: t.source.ID, Title: t.title(), Folder: t.Folder, Path: t.Path,
		UpdatedAt: t.UpdatedAt, Messages: t.Messages, Outcome: protocol.ImportThere,
	}
	if t.source.ID == parley.ID {
		return m.standingOfOwn(ctx, owner, t, finding)
	}
	data := m.Conversations.Store
	known, err := data.Imported(ctx, owner, t.key())
	if err != nil {
		return finding, err
	} else if known.Conversation == "" {
		ran, err := data.RanSession(ctx, owner, t.ID)
		if err == nil && !ran && t.Parent != "" {
			ran, err = data.RanSession(ctx, owner, t.Parent)
		}
		if ran {
			finding.Cause = ranHere
		} else if finding.Outcome = protocol.ImportNew; t.Problem != nil {
			finding = failing(finding, t.Problem)
		}
		return finding, err
	}
	c, last, err := m.Conversations.Ending(ctx, owner, known.Conversation)
	if fault.Is(err, fault.NotFound) {
		finding.Cause = deleted
		return finding, nil
	} else if finding.Conversation = c.ID; err != nil || last.ID != known.LastTurn || c.Queued > 0 {
		finding.Cause = wentOn
		return finding, err
	}
	finding.Cause = alreadyThere
	err = t.walk(func(t *tree) error {
		known, err := data.Imported(ctx, owner, t.key())
		if known.Stamp != t.Stamp && t.Problem == nil {
			finding.Outcome, finding.Cause = protocol.ImportGrown, nil
		}
		return err
	})
	return finding, err
}

func (t *tree) title() string { return cmp.Or(timeline.CleanTitle(t.Title), t.source.Name) }
