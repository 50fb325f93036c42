// Package share gives a conversation a read-only page.
//
// A page has the chosen turns as they are now, less all that view.go does not let through. Each request
// is checked against the store, and nothing may be cached, so closing a page takes effect at once.
package share

import (
	"context"
	"crypto/rand"

	"parley/internal/access/people"
	"parley/internal/attachment"
	"parley/internal/conversation"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/keys"
	"parley/internal/store"
)

// Prefix starts the path of every page, and of its files.
const Prefix = "/s/"

// Options are what Pages work with.
type Options struct {
	Store         *store.Store
	Conversations *conversation.Manager
	Shelf         *attachment.Shelf
	People        *people.Register
	Events        *event.Hub
	Keys          *keys.Store
}

// Pages is safe for concurrent use.
type Pages struct {
	Options
	readers *readers
}

// New does no I/O.
func New(options Options) *Pages { return &Pages{options, newReaders()} }

// Get returns the page of one of the owner's conversations. It has none until it is first asked for, and then a private one.
func (p *Pages) Get(ctx context.Context, owner, id string) (protocol.Share, error) {
	v, err := p.ownView(ctx, owner, id)
	return v.described(), err
}

// Change sets a page's switches.
func (p *Pages) Change(ctx context.Context, owner string, change protocol.ShareChange) (protocol.Share, error) {
	share, err := p.amend(ctx, owner, change.Conversation, func(s *store.Share) {
		for field, to := range map[*bool]*bool{&s.Public: change.Public, &s.Reasoning: change.Reasoning, &s.Tools: change.Tools} {
			if to != nil {
				*field = *to
			}
		}
	})
	if err != nil {
		return protocol.Share{}, err
	}
	p.Events.Publish(owner, protocol.Event{Type: protocol.ShareChanged, Conversation: change.Conversation})
	v, err := p.view(ctx, share)
	return v.described(), err
}

func (p *Pages) ownView(ctx context.Context, owner, id string) (view, error) {
	share, err := p.Store.ShareOf(ctx, owner, id)
	if fault.Is(err, fault.NotFound) {
		share, err = p.amend(ctx, owner, id, func(*store.Share) {})
	}
	if err != nil {
		return view{}, err
	}
	return p.view(ctx, share)
}

func (p *Pages) amend(ctx context.Context, owner, id string, change func(*store.Share)) (share store.Share, err error) {
	if _, err := p.Store.Conversation(ctx, owner, id); err != nil {
		return share, err
	}
	err = p.Store.Write(ctx, func(tx *store.Tx) (err error) {
		share, err = tx.ChangeShare(owner, id, rand.Text(), change)
		return err
	})
	return share, err
}

func (v view) described() protocol.Share {
	return protocol.Share{Path: Prefix + v.Token, Title: v.title, Public: v.Public, Reasoning: v.Reasoning, Tools: v.Tools}
}
