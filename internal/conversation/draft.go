package conversation

import (
	"context"
	"slices"

	"parley/internal/protocol"
	"parley/internal/store"
	"parley/internal/timeline"
)

// Bounds of what the composer can recall.
const (
	maxRecalled     = 50
	maxRecalledText = 2 * timeline.MaxMessage
)

// maxDraft is above the limit of a message, so that text too long to send is not lost before it is shortened.
const maxDraft = 4 * timeline.MaxMessage

// SaveDraft keeps the composer's text.
func (m *Manager) SaveDraft(ctx context.Context, owner string, draft protocol.Draft) error {
	if len(draft.Text) > maxDraft {
		return timeline.CheckLength(draft.Text)
	}
	save := func() error {
		return m.Store.Write(ctx, func(tx *store.Tx) error { return tx.SaveDraft(owner, draft.Conversation, draft.Text) })
	}
	if protocol.IsNewComposer(draft.Conversation) {
		return save()
	}
	return m.with(ctx, owner, draft.Conversation, func(*live, timeline.Conversation) error { return save() })
}

// Recall returns what the owner wrote in a conversation, newest first. For a
// new one, it returns the last message of each conversation at the top of the list.
func (m *Manager) Recall(ctx context.Context, owner, id string) ([]string, error) {
	sources, each, err := m.recallSources(ctx, owner, id)
	if err != nil {
		return nil, err
	}
	recalled, size := []string{}, 0
	for _, c := range sources {
		texts, err := m.Store.RecentMessages(ctx, c.ID, each)
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			if size += len(text); size > maxRecalledText {
				return slices.Compact(recalled), nil
			}
			if text != "" {
				recalled = append(recalled, text)
			}
		}
	}
	return slices.Compact(recalled), nil
}

func (m *Manager) recallSources(ctx context.Context, owner, id string) (sources []timeline.Conversation, each int, err error) {
	if id != "" {
		c, err := m.Store.Conversation(ctx, owner, id)
		return []timeline.Conversation{c}, maxRecalled, err
	}
	listing, err := m.List(ctx, owner, protocol.List{Limit: maxRecalled})
	slices.SortFunc(listing.Conversations, timeline.NewestFirst)
	return listing.Conversations, 1, err
}
