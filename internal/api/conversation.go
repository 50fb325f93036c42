package api

import (
	"context"

	"parley/internal/protocol"
	"parley/internal/timeline"
)

// Conversations are the caller's timelines.
type Conversations struct{ caller }

func (Conversations) forMembers() []string {
	return []string{"Send", "Regenerate", "Stop", "Fork", "List", "Get", "Read", "Overview", "Version", "Choose", "Change", "Delete", "SaveDraft", "Recall", "Draft", "Watch", "Unwatch", "Active", "Settle"}
}

// Send stores a message, and starts its turn or puts it in the queue. It returns once the message is durable.
func (s Conversations) Send(ctx context.Context, send protocol.Send) (protocol.Sent, error) {
	// A folder, or a mode that does not ask, is a yes of its own.
	if err := s.person(); err != nil && (send.Where != nil || send.Choices != nil) {
		return protocol.Sent{}, err
	}
	return s.backend.Conversations.Send(ctx, s.owner, send)
}

// Regenerate answers the last message again. The old reply stays as an earlier version.
func (s Conversations) Regenerate(ctx context.Context, again protocol.Regenerate) (protocol.Sent, error) {
	return s.backend.Conversations.Regenerate(ctx, s.owner, again)
}

// Stop ends the turn, if one runs or waits, and keeps what it wrote. Running tools end only at a second Stop.
func (s Conversations) Stop(ctx context.Context, id protocol.ID) error {
	return s.backend.Conversations.Stop(ctx, s.owner, id.ID)
}

// Fork returns a new conversation with a copy of another's turns.
func (s Conversations) Fork(ctx context.Context, fork protocol.Fork) (timeline.Conversation, error) {
	if err := s.person(); err != nil {
		return timeline.Conversation{}, err
	}
	return s.backend.Conversations.Fork(ctx, s.owner, fork)
}

// List returns a page of conversations.
func (s Conversations) List(ctx context.Context, list protocol.List) (protocol.Listing, error) {
	return s.backend.Conversations.List(ctx, s.owner, list)
}

// Get returns one conversation's summary.
func (s Conversations) Get(ctx context.Context, id protocol.ID) (timeline.Conversation, error) {
	return s.backend.Conversations.Get(ctx, s.owner, id.ID)
}

// Read returns a page of a timeline.
func (s Conversations) Read(ctx context.Context, read protocol.Read) (timeline.Page, error) {
	return s.backend.Conversations.Read(ctx, s.owner, read)
}

// Overview returns a conversation's plan and files.
func (s Conversations) Overview(ctx context.Context, id protocol.ID) (protocol.Overview, error) {
	if _, err := s.backend.Store.Conversation(ctx, s.owner, id.ID); err != nil {
		return protocol.Overview{}, err
	}
	return s.backend.Store.Overview(ctx, id.ID)
}

// Version returns one version of a turn, and changes nothing.
func (s Conversations) Version(ctx context.Context, which protocol.Version) (timeline.Page, error) {
	return s.backend.Conversations.Version(ctx, s.owner, which)
}

// Choose picks the version of the last turn that the next message follows.
func (s Conversations) Choose(ctx context.Context, which protocol.Version) error {
	return s.backend.Conversations.Choose(ctx, s.owner, which)
}

// Change sets what the user can set of a conversation.
func (s Conversations) Change(ctx context.Context, change protocol.Change) error {
	if err := s.person(); err != nil && change.Budget != nil {
		return err
	}
	return s.backend.Conversations.Change(ctx, s.owner, change)
}

// Delete erases a conversation for good.
func (s Conversations) Delete(ctx context.Context, id protocol.ID) error {
	s.backend.Importer.Forget(s.owner)
	defer s.backend.Index.Erase(ctx)
	err := s.backend.Conversations.Delete(ctx, s.owner, id.ID)
	if err == nil {
		s.backend.Tools.Browser.Release(id.ID)
	}
	return err
}

// SaveDraft keeps the composer's text.
func (s Conversations) SaveDraft(ctx context.Context, draft protocol.Draft) error {
	return s.backend.Conversations.SaveDraft(ctx, s.owner, draft)
}

// Recall returns earlier messages for the composer, newest first.
func (s Conversations) Recall(ctx context.Context, id protocol.ID) ([]string, error) {
	return s.backend.Conversations.Recall(ctx, s.owner, id.ID)
}

// Draft returns the composer's text.
func (s Conversations) Draft(ctx context.Context, id protocol.ID) (string, error) {
	return s.backend.Store.Draft(ctx, s.owner, id.ID)
}

// Watch returns a snapshot, and adds what follows it to this connection's events.
func (s Conversations) Watch(ctx context.Context, id protocol.ID) (protocol.Snapshot, error) {
	if !s.subscriber.Started() {
		return protocol.Snapshot{}, errNotSubscribed
	}
	return s.backend.Conversations.Watch(ctx, s.owner, id.ID, s.subscriber)
}

// Unwatch undoes Watch.
func (s Conversations) Unwatch(_ context.Context, id protocol.ID) error {
	s.subscriber.Unwatch(id.ID)
	return nil
}

// Active returns the conversations that run or wait.
func (s Conversations) Active(ctx context.Context) ([]timeline.Conversation, error) {
	return s.backend.Store.Active(ctx, s.owner)
}
