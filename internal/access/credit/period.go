package credit

import (
	"cmp"
	"fmt"
	"time"

	"parley/internal/fault"
	"parley/internal/protocol"
)

const (
	usualDays = 30
	mostDays  = 3660
)

// period has the start of each of its days, and then its end.
type period []time.Time

func (p period) days() int { return len(p) - 1 }

func (p period) name(day int) string { return p[day].Format(time.DateOnly) }

func periodOf(query protocol.UsageQuery, now time.Time) (p period, err error) {
	zone := time.Local
	if query.Zone != "" {
		if zone, err = time.LoadLocation(query.Zone); err != nil {
			return nil, fault.BadRequest(fmt.Sprintf("%.60q is not a time zone, such as Asia/Taipei or UTC", query.Zone))
		}
	}
	// These are dates, on which UTC counts without a change of the clocks.
	to, err := time.Parse(time.DateOnly, cmp.Or(query.To, now.In(zone).Format(time.DateOnly)))
	from := to.AddDate(0, 0, 1-min(max(cmp.Or(query.Days, usualDays), 0), mostDays+1))
	if err == nil && query.From != "" {
		from, err = time.Parse(time.DateOnly, query.From)
	}
	if err != nil || from.After(to) || !to.Before(from.AddDate(0, 0, mostDays)) {
		return nil, fault.New(fault.BadPeriod, "That is not a period. Write its days as YYYY-MM-DD, the earlier one first, and at most ten years apart.")
	}
	for date := from; !date.After(to.AddDate(0, 0, 1)); date = date.AddDate(0, 0, 1) {
		p = append(p, startOf(date, zone))
	}
	return p, nil
}

// startOf returns when a date begins in a zone, where the clocks may skip its midnight or have two.
func startOf(date time.Time, zone *time.Location) time.Time {
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() != date.Day() {
		_, start = start.ZoneBounds()
	} else if earlier := start.Add(-time.Hour); earlier.Day() == date.Day() {
		start = earlier
	}
	return start
}
