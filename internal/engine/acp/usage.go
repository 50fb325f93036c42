package acp

import "parley/internal/timeline"

// usageChanged takes the context's fill, and the session's total cost, of which the turn gets the rise.
func (s *session) usageChanged(u loose) {
	total := u.Get("cost.amount").Float()
	priced := total > 0 && u.Get("cost.currency").Str == "USD"
	counted := s.whileListening(func(t *turn) {
		if fill := (timeline.Fill{Used: int(u.Get("used").Int()), Size: int(u.Get("size").Int())}); fill.Used > 0 && fill.Size > 0 {
			t.sink.Describe("", &fill)
		}
		if before := s.state().Cost; priced && total >= before {
			t.sink.Spend(timeline.Usage{Cost: new(total - before)})
		} else if priced { // It counts from its own start.
			t.sink.Spend(timeline.Usage{Cost: &total})
		}
	})
	// What is reported between turns is left for the next one.
	if priced && (counted || s.hears() == deaf) {
		s.change(func() { s.kept.Cost = total })
	}
}

// spendInAll takes the usage in a prompt's response, unless it came piece by piece.
func (t *turn) spendInAll(result loose) {
	if t.spent {
		return
	}
	if t.spend(result.Get("usage")); !t.spent {
		gemini := result.Get("_meta.quota.token_count")
		t.sink.Spend(timeline.Usage{Input: int(gemini.Get("input_tokens").Int()), Output: int(gemini.Get("output_tokens").Int())})
	}
}

func (t *turn) spend(report loose) {
	if !report.IsObject() {
		return
	}
	count := func(name string) int { return int(report.Get(name + "Tokens").Int()) }
	usage := timeline.Usage{Input: count("input"), Cached: count("cachedRead"), Output: count("output")}
	// Agents differ on whether cached and thought tokens are among the others. The total tells.
	if cached := usage.Cached + count("cachedWrite"); usage.Input+cached+usage.Output <= count("total") {
		usage.Input += cached
	}
	if usage.Input+usage.Output+count("thought") <= count("total") {
		usage.Output += count("thought")
	}
	t.spent = true
	t.sink.Spend(usage)
}
