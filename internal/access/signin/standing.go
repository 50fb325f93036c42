package signin

import (
	"context"
	"slices"

	"parley/internal/access"
)

// standing is what an administrator last let an account do.
type standing struct {
	Admin  bool           `json:"admin"`
	Powers []access.Power `json:"powers"`
}

// keepStandings takes away again any role or power that a restore has given back.
func (d *Door) keepStandings(ctx context.Context) error {
	for id, last := range d.book.Load().Standings {
		account := d.People.Get(id)
		taken := func(p access.Power) bool { return !last.Admin && !slices.Contains(last.Powers, p) }
		if account.Admin && !last.Admin || slices.ContainsFunc(account.Powers, taken) {
			if _, err := d.People.Change(ctx, id, func(a *access.Account) {
				a.Admin, a.Powers = a.Admin && last.Admin, slices.DeleteFunc(a.Powers, taken)
			}); err != nil {
				return err
			}
		}
	}
	return nil
}
