package store

import (
	"context"
	"errors"
	"time"

	"parley/internal/protocol"
	"parley/internal/store/db"
	"parley/internal/timeline"
)

// Everyone stands in place of an owner, for the usage of all.
const Everyone = ""

// Use is what one person's requests to one model, through one agent, have consumed.
type Use struct {
	Owner, Agent, Model string
	protocol.Tally
}

// Metered is one request.
type Metered struct {
	Use
	At        timeline.Time
	AgentName string
	// Budgeted is what it counts for in a monthly budget.
	Budgeted protocol.Money
}

// SaveMetered records a request, and enters its charge in the ledger.
func (tx *Tx) SaveMetered(m Metered) error {
	id, err := tx.q.SaveUsage(tx.ctx, db.SaveUsageParams{
		At: int64(m.At), Owner: m.Owner, Agent: m.Agent, Model: m.Model, Requests: m.Requests, Input: m.Input, Cached: m.Cached, Output: m.Output,
		Cost: int64(m.Cost), Charged: int64(m.Charged), Budgeted: int64(m.Budgeted), Estimated: m.Estimated, Unpriced: m.Unpriced,
	})
	if err == nil && m.AgentName != "" {
		err = tx.q.SaveUsedAgent(tx.ctx, m.Owner, m.Agent, m.AgentName)
	}
	if err == nil && m.Charged != 0 {
		err = tx.appendEntry(db.AppendEntryParams{Owner: m.Owner, At: int64(m.At), Amount: -int64(m.Charged), Usage: id})
	}
	return err
}

// UsedAgents returns, by id, what the agents were called when the owner last used them.
func (s *Store) UsedAgents(ctx context.Context, owner string) (map[string]string, error) {
	rows, err := s.read.UsedAgents(ctx, owner)
	names := map[string]string{}
	for _, row := range rows {
		names[row.Agent] = row.Name
	}
	return names, explain(err)
}

// Uses returns those of a period, some of them in several parts. It reads single requests only outside whole UTC days.
func (s *Store) Uses(ctx context.Context, owner string, since, until time.Time) (uses []Use, err error) {
	const day = 24 * time.Hour
	first, last := since.Add(day-1).Truncate(day), until.Truncate(day)
	if first.After(last) {
		first, last = until, until
	}
	rows, err := s.read.UsageOfDays(ctx, first.UnixMilli(), last.UnixMilli(), owner)
	for _, rest := range [][2]time.Time{{since, first}, {last, until}} {
		more, restErr := s.read.UsageOfRequests(ctx, rest[0].UnixMilli(), rest[1].UnixMilli(), owner)
		for _, row := range more {
			rows = append(rows, db.UsageOfDaysRow(row))
		}
		err = errors.Join(err, restErr)
	}
	for _, r := range rows {
		uses = append(uses, Use{r.Owner, r.Agent, r.Model, tallyOf(db.UsageOfQuartersRow{
			Requests: r.Requests, Input: r.Input, Cached: r.Cached, Output: r.Output, Cost: r.Cost, Charged: r.Charged, Estimated: r.Estimated, Unpriced: r.Unpriced,
		})})
	}
	return uses, explain(err)
}

// Tally sums a period that begins and ends on a quarter of an hour.
func (s *Store) Tally(ctx context.Context, owner string, since, until time.Time) (protocol.Tally, error) {
	row, err := s.read.UsageOfQuarters(ctx, owner, since.UnixMilli(), until.UnixMilli())
	return tallyOf(row), explain(err)
}

// Budgeted sums what has counted against the owner's budget since a quarter of an hour.
func (s *Store) Budgeted(ctx context.Context, owner string, since time.Time) (protocol.Money, error) {
	sum, err := s.read.Budgeted(ctx, owner, since.UnixMilli())
	return protocol.Money(sum), explain(err)
}

func tallyOf(r db.UsageOfQuartersRow) protocol.Tally {
	return protocol.Tally{
		Requests: r.Requests, Input: r.Input, Cached: r.Cached, Output: r.Output,
		Cost: protocol.Money(r.Cost), Charged: protocol.Money(r.Charged), Estimated: r.Estimated, Unpriced: r.Unpriced,
	}
}
