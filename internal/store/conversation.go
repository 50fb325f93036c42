package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/store/db"
	"parley/internal/timeline"
)

// Conversation returns the owner's conversation, or a NotFound fault.
func (s *Store) Conversation(ctx context.Context, owner, id string) (timeline.Conversation, error) {
	row, err := s.read.Conversation(ctx, owner, id)
	if errors.Is(err, sql.ErrNoRows) {
		return timeline.Conversation{}, fault.New(fault.NotFound, "There is no conversation %q. `parley list` shows the ids.", id)
	}
	return conversationOf(row), explain(err)
}

// listKey is a place in the list: starred, the last message's time, and the id.
const listKey = "%d %d %s"

// Conversations returns one page of the owner's list. list.Limit must be positive.
func (s *Store) Conversations(ctx context.Context, owner string, list protocol.List) (protocol.Listing, error) {
	query := db.ConversationsParams{
		Owner: owner, Archived: flag(list.Archived), Filter: titleKey(strings.TrimSpace(list.Filter)),
		Starred: 2, // above every row
		Most:    int64(list.Limit) + 1,
	}
	if list.After != "" {
		if _, err := fmt.Sscanf(list.After, listKey, &query.Starred, &query.LastMessageAt, &query.ID); err != nil {
			return protocol.Listing{}, fault.BadRequest("after must be the next of an earlier page")
		}
	}
	var rows []db.Conversation
	var err error
	if list.Group != nil {
		query.Filter = *list.Group
		rows, err = s.read.GroupedConversations(ctx, db.GroupedConversationsParams(query))
	} else {
		rows, err = s.read.Conversations(ctx, query)
	}
	listing := protocol.Listing{Conversations: make([]timeline.Conversation, 0, len(rows))}
	if len(rows) > list.Limit {
		rows = rows[:list.Limit]
		last := rows[len(rows)-1]
		listing.Next = fmt.Sprintf(listKey, last.Starred, last.LastMessageAt, last.ID)
	}
	for _, row := range rows {
		c := conversationOf(row)
		if listing.Conversations = append(listing.Conversations, c); list.Group != nil && c.Leads && err == nil {
			var below []timeline.Conversation
			below, err = s.Below(ctx, owner, c)
			listing.Below = append(listing.Below, below...)
		}
	}
	return listing, explain(err)
}

// Active returns the owner's conversations that run or wait, newest first.
func (s *Store) Active(ctx context.Context, owner string) ([]timeline.Conversation, error) {
	rows, err := s.read.ActiveConversations(ctx, owner)
	active := make([]timeline.Conversation, len(rows))
	for i, row := range rows {
		active[i] = conversationOf(row)
	}
	slices.SortFunc(active, timeline.NewestFirst)
	return active, explain(err)
}

// SaveConversation creates or updates a conversation.
func (tx *Tx) SaveConversation(owner string, c timeline.Conversation) error {
	root := ""
	if c.Delegation != nil {
		root = c.Root()
	}
	return tx.q.SaveConversation(tx.ctx, db.SaveConversationParams{
		ID: c.ID, Owner: owner, Agent: c.Agent, Title: c.Title, TitleKey: titleKey(c.Title), Status: string(c.Status),
		Starred: flag(c.Starred), Archived: flag(c.Archived), Unread: int64(c.Unread),
		CreatedAt: int64(c.CreatedAt), LastMessageAt: int64(c.LastMessageAt),
		Project: c.Workspace.Project, Folder: c.Folder, Root: root, ContinueAt: int64(c.ContinueAt), Source: c.Source,
		Detail: encode(conversationDetail{c.Workspace, c.Choices, c.Goal, c.Pace, c.Parent, c.Delegation, c.ForkOf, c.ImportedAt, c.PlacedAt, c.AutoTitle}),
	})
}

// Draft returns a conversation's unsent text.
func (s *Store) Draft(ctx context.Context, owner, conversation string) (string, error) {
	text, err := s.read.Draft(ctx, owner, conversation)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return text, explain(err)
}

// SaveDraft replaces a conversation's unsent text.
func (tx *Tx) SaveDraft(owner, conversation, text string) error {
	if text == "" {
		return tx.q.DeleteDraft(tx.ctx, owner, conversation)
	}
	return tx.q.SaveDraft(tx.ctx, owner, conversation, text)
}

// TrimDraft takes a text from the start of a draft, if it stands there on lines of its own.
func (tx *Tx) TrimDraft(owner, conversation, text string) error {
	draft, err := tx.q.Draft(tx.ctx, owner, conversation)
	rest, found := strings.CutPrefix(draft+"\n", text+"\n")
	if !found {
		return unlessAbsent(err)
	}
	return tx.SaveDraft(owner, conversation, strings.TrimSuffix(rest, "\n"))
}

type conversationDetail struct {
	Workspace  timeline.Workspace   `json:"workspace,omitzero"`
	Choices    timeline.Choices     `json:"choices,omitzero"`
	Goal       *timeline.Goal       `json:"goal,omitempty"`
	Pace       timeline.Pace        `json:"pace,omitzero"`
	Parent     string               `json:"parent,omitempty"`
	Delegation *timeline.Delegation `json:"delegation,omitempty"`
	ForkOf     string               `json:"forkOf,omitempty"`
	ImportedAt timeline.Time        `json:"importedAt,omitempty"`
	PlacedAt   timeline.Time        `json:"placedAt,omitempty"`
	AutoTitle  bool                 `json:"autoTitle,omitempty"`
}

func conversationOf(row db.Conversation) timeline.Conversation {
	var d conversationDetail
	_ = decode(row.Detail, &d) // which only encode has written
	d.Workspace.Project = row.Project
	return timeline.Conversation{
		Workspace: d.Workspace, Choices: d.Choices, Goal: d.Goal, Folder: row.Folder,
		Pace: d.Pace, Parent: d.Parent, Delegation: d.Delegation, ForkOf: d.ForkOf, Source: row.Source, ImportedAt: d.ImportedAt, PlacedAt: d.PlacedAt,
		ID: row.ID, Title: row.Title, AutoTitle: d.AutoTitle, Status: timeline.Status(row.Status), Agent: row.Agent,
		Starred: row.Starred != 0, Archived: row.Archived != 0, Unread: int(row.Unread),
		CreatedAt: timeline.Time(row.CreatedAt), LastMessageAt: timeline.Time(row.LastMessageAt),
	}
}

// titleKey removes the differences of case and width that a filter ignores.
func titleKey(title string) string { return cases.Fold().String(norm.NFKC.String(title)) }

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
