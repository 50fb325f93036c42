package conversation

import "parley/internal/timeline"

// purse is the money of a running turn, which the tasks below it spend too. The manager's mutex guards it.
type purse struct{ left, below float64 }

// openPurse is for a turn that starts or resumes.
func (r *run) openPurse(c timeline.Conversation) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.purses[r.id] = &purse{left: c.Budget.Cost - c.Spent - r.turn.Cost(), below: r.turn.CostBelow}
	if r.line = []string{r.id}; c.Delegation != nil {
		r.line = append(r.line, c.Delegation.Line...)
	}
}

func (r *run) closePurse() {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.purses, r.id)
}

// withPurses calls do with the run's own purse, and with that of each running turn above it.
func (r *run) withPurses(do func(p *purse, own bool)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, id := range r.line {
		if p := r.purses[id]; p != nil {
			do(p, id == r.id)
		}
	}
}

func (r *run) pay(cost float64) {
	r.withPurses(func(p *purse, own bool) {
		if p.left -= cost; !own {
			p.below += cost
		}
	})
}

func (r *run) overspent() (over bool) {
	r.withPurses(func(p *purse, _ bool) { over = over || p.left <= 0 })
	return over
}

// countBelow brings the turn up to date with what its tasks have cost.
func (r *run) countBelow() {
	r.withPurses(func(p *purse, own bool) {
		if own {
			r.turn.CostBelow = p.below
		}
	})
}
