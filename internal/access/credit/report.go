package credit

import (
	"cmp"
	"context"
	"slices"
	"time"

	"parley/internal/protocol"
	"parley/internal/store"
)

// inquiry is a query that has been checked.
type inquiry struct {
	period
	owner  string
	agents map[string]string
}

func (m *Meter) inquire(ctx context.Context, reader Reader, query protocol.UsageQuery) (q inquiry, err error) {
	if q.owner, err = m.scope(reader, query.Account); err == nil {
		q.period, err = periodOf(query, time.Now())
	}
	if err == nil {
		err = m.settle(ctx, q.owner)
	}
	if err == nil {
		q.agents, err = m.agentNames(ctx, reader)
	}
	return q, err
}

// Report divides a period's usage. It reads sums, so its time follows the days and not the requests.
func (m *Meter) Report(ctx context.Context, reader Reader, query protocol.UsageQuery) (report protocol.UsageReport, _ error) {
	q, err := m.inquire(ctx, reader, query)
	if err != nil {
		return report, err
	}
	report.From, report.To = q.name(0), q.name(q.days()-1)
	for day := range q.days() {
		tally, err := m.Store.Tally(ctx, q.owner, q.period[day], q.period[day+1])
		if err != nil {
			return report, err
		}
		report.Days, report.Total = append(report.Days, protocol.UsageRow{Name: q.name(day), Tally: tally}), report.Total.Plus(tally)
	}
	uses, err := m.Store.Uses(ctx, q.owner, q.period[0], q.period[q.days()])
	report.Models = divide(uses, func(use store.Use) string { return use.Model })
	report.Agents = divide(uses, func(use store.Use) string { return q.agents[use.Agent] })
	report.People = divide(uses, func(use store.Use) string { return m.People.Get(use.Owner).Name })
	ids := map[string]string{}
	for id, name := range q.agents {
		ids[name] = max(ids[name], id)
	}
	for i, row := range report.Agents {
		report.Agents[i].Agent = ids[row.Name]
	}
	return report, err
}

func divide(uses []store.Use, nameOf func(store.Use) string) []protocol.UsageRow {
	sums := map[string]protocol.Tally{}
	for _, use := range uses {
		name := nameOf(use)
		sums[name] = sums[name].Plus(use.Tally)
	}
	rows := []protocol.UsageRow{}
	for name, tally := range sums {
		rows = append(rows, protocol.UsageRow{Name: name, Tally: tally})
	}
	slices.SortFunc(rows, func(a, b protocol.UsageRow) int {
		return cmp.Or(cmp.Compare(b.Cost, a.Cost), cmp.Compare(b.Input+b.Output, a.Input+a.Output), cmp.Compare(a.Name, b.Name))
	})
	return rows
}
