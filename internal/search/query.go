package search

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/search/match"
	"parley/internal/timeline"
)

const (
	defaultLimit, maxLimit = 30, 1000
	// maxQuery is in bytes.
	maxQuery = 1000
	// patience is how long a search waits for the index to catch up.
	patience = 25 * time.Millisecond
	// denseOdds is the one in so many texts that must match for reading them all to be quicker than the index.
	denseOdds = 100
	// After narrowAfter candidates from other conversations, a search asks the index for its own, if they are at most fewConversations.
	narrowAfter, fewConversations = 500, 300
)

const columns = "key, conversation, position, seq, item, kind, text"

type querier interface {
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
}

// each visits the entries that a query selects, until visit returns false.
func each(ctx context.Context, from querier, visit func(entry) bool, query string, args ...any) error {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var e entry
	for rows.Next() {
		if err := rows.Scan(&e.key, &e.conversation, &e.Position, &e.Seq, &e.Item, (*string)(&e.Kind), &e.Text); err != nil {
			return err
		} else if e.At = timeline.Time(e.key >> timeShift); !visit(e) {
			break
		}
	}
	return rows.Err()
}

func entries(ctx context.Context, from querier, query string, args ...any) (all []entry, err error) {
	err = each(ctx, from, func(e entry) bool {
		all = append(all, e)
		return true
	}, query, args...)
	return all, err
}

func checkLength(text string) error {
	if len(text) > maxQuery {
		return fault.New(fault.QueryTooLong, "A search holds at most 1,000 bytes. Search for a part of it.")
	}
	return nil
}

// Search returns a page of the owner's hits.
func (x *Index) Search(ctx context.Context, owner string, query protocol.Query) (protocol.Hits, error) {
	hits, err := x.search(ctx, owner, query)
	if x.noteDamage(err) {
		hits, err = x.search(ctx, owner, query)
	}
	return hits, explain(err)
}

func (x *Index) search(ctx context.Context, owner string, query protocol.Query) (protocol.Hits, error) {
	h := hunt{Index: x, ctx: ctx, owner: owner, Query: query, terms: match.Parse(query.Text), allowed: map[string]*timeline.Conversation{}}
	h.page.Hits, h.Limit = []protocol.Hit{}, min(query.Limit, maxLimit)
	if h.Limit <= 0 {
		h.Limit = defaultLimit
	}
	shelves, first, before := []shelf{titles, texts}, 0, int64(math.MaxInt64)
	if _, err := fmt.Sscanf(query.After, "%d %d", &first, &before); query.After != "" && (err != nil || first < 0) {
		return h.page, fault.BadRequest("after must be the next of an earlier page")
	} else if err := checkLength(query.Text); err != nil {
		return h.page, err
	} else if len(h.terms) == 0 {
		shelves = shelves[:1]
	}
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	if !query.Whole {
		defer time.AfterFunc(patience, cancel).Stop()
	}
	err := x.Await(waiting)
	if h.file, h.page.Partial = x.current(), err != nil; err != nil && (query.Whole || h.file == nil && waiting.Err() == nil) {
		return h.page, err
	}
	for i := first; h.file != nil && i < len(shelves); i, before = i+1, math.MaxInt64 {
		if h.before = before; query.Until > 0 {
			h.before = min(before, keyAt(query.Until))
		}
		if err := h.through(shelves[i]); err != nil {
			return h.page, err
		} else if h.full() {
			h.page.Next = fmt.Sprint(i, h.before)
			break
		}
	}
	return h.page, nil
}

// hunt is one search, which goes back in time.
type hunt struct {
	*Index
	protocol.Query
	ctx   context.Context
	owner string
	file  *file
	terms match.Query
	page  protocol.Hits
	// before is the key of the last entry that it has looked at.
	before int64
	// allowed is nil for a conversation that is not, and refused counts the entries of such.
	allowed map[string]*timeline.Conversation
	refused int
	folded  []byte
}

func (h *hunt) full() bool { return len(h.page.Hits) == h.Limit }

func (h *hunt) through(s shelf) error {
	tokens, starts := h.terms.Clues()
	// FTS5 reads every match of a start before it gives the first, so a common one is found sooner without it.
	if len(starts) > 0 || len(h.terms) == 0 {
		read, had := 0, len(h.page.Hits)
		dense := func() bool { read++; return len(h.terms) == 0 || read < (len(h.page.Hits)-had+1)*denseOdds }
		if ended, err := h.read(s.sql("SELECT "+columns+" FROM SHELF WHERE key < ? AND key >= ? ORDER BY key DESC"), dense); ended || err != nil {
			return err
		}
	}
	const indexed = "SELECT " + columns + ` FROM SHELF_tokens t CROSS JOIN SHELF ON key = t.rowid
		WHERE t.rowid < ? AND t.rowid >= ? AND SHELF_tokens MATCH ? ORDER BY t.rowid DESC`
	expression := expressionOf(tokens, starts)
	ended, err := h.read(s.sql(indexed), func() bool { return h.refused < narrowAfter }, expression)
	if ended || err != nil {
		return err
	}
	ids, err := h.data.Filtered(h.ctx, h.owner, h.SearchFilter)
	if err != nil || len(ids) == 0 {
		return err
	} else if len(ids) <= fewConversations {
		for i, id := range ids {
			ids[i] = quoted(conversationToken(id))
		}
		expression += " AND (" + strings.Join(ids, " OR ") + ")"
	}
	_, err = h.read(s.sql(indexed), func() bool { return true }, expression)
	return err
}

// expressionOf leaves out the short starts, which match nearly everything, where it has better.
func expressionOf(tokens, starts []string) string {
	const telling = 4
	isTelling := func(token string) bool { return len(token) >= telling }
	picky := slices.ContainsFunc(tokens, isTelling) || slices.ContainsFunc(starts, isTelling)
	var all []string
	for _, token := range tokens {
		all = append(all, quoted(token))
	}
	for _, start := range starts {
		if isTelling(start) || !picky {
			all = append(all, quoted(start)+"*")
		}
	}
	return strings.Join(all, " AND ")
}

// quoted needs no escapes, since a token has no ASCII sign.
func quoted(token string) string { return `"` + token + `"` }

// read checks what a query selects while goOn allows, and reports whether nothing is left to do.
func (h *hunt) read(query string, goOn func() bool, more ...any) (ended bool, err error) {
	ended = true
	var failure error
	err = each(h.ctx, h.file.readers, func(e entry) bool {
		if ended = goOn(); ended {
			h.before, failure = e.key, h.check(e)
		}
		return ended && failure == nil && !h.full()
	}, query, append([]any{h.before, keyAt(h.Since)}, more...)...)
	return ended, errors.Join(err, failure)
}

func (h *hunt) check(e entry) error {
	c, known := h.allowed[e.conversation]
	if known && c == nil {
		h.refused++
		return nil
	} else if h.folded = match.Fold(h.folded[:0], e.Text); !h.terms.Matches(h.folded) {
		return nil
	} else if !known {
		found, err := h.data.Conversation(h.ctx, h.owner, e.conversation)
		if root := found; err == nil && found.Delegation != nil {
			// What was delegated is archived with its root.
			root, err = h.data.Conversation(h.ctx, h.owner, root.Root())
			found.Archived = found.Archived || root.Archived
		}
		if err != nil && !fault.Is(err, fault.NotFound) {
			return err
		} else if err == nil && h.Allows(found) && (len(h.terms) > 0 || found.Parent == "") {
			c = &found
		}
		if h.allowed[e.conversation] = c; c == nil {
			h.refused++
			return nil
		}
	}
	snippet, marks := snippetOf(e.Text, h.terms)
	h.page.Hits = append(h.page.Hits, protocol.Hit{
		Conversation: c.ID, Item: e.Item, Snippet: snippet, Marks: marks, Title: c.Title,
		Kind: e.Kind, Place: e.Cursor, At: e.At, Source: c.Source, Archived: c.Archived,
	})
	return nil
}
