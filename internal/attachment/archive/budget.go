package archive

import (
	"errors"

	"parley/internal/fault"
)

// ErrPastLimit is wrapped by the faults that refuse an archive, and with it any that holds it.
var ErrPastLimit = errors.New("an archive is past a limit")

// PastLimit returns such a fault.
func PastLimit(limit string) error { return fault.TooLarge(limit).Because(ErrPastLimit) }

const entriesLimit = "2,000 entries"

// Budget is what an archive and those nested in it may hold together.
type Budget struct {
	entries int
	bytes   uint64
}

// NewBudget allows 2,000 entries and 500 MB unpacked.
func NewBudget() *Budget { return &Budget{entries: 2000, bytes: 500 << 20} }

// take charges for a whole archive or, when it refuses, for none of it. Members
// that are left out count by size, since a solid archive unpacks them too.
func (b *Budget) take(entries int, members []member) error {
	if entries > b.entries {
		return PastLimit(entriesLimit)
	}
	left := b.bytes
	for _, m := range members {
		if m.size > left {
			return PastLimit("500 MB unpacked")
		}
		left -= m.size
	}
	b.entries, b.bytes = b.entries-entries, left
	return nil
}
