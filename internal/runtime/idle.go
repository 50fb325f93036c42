package runtime

import (
	"context"
	"time"
)

// idleLooks is how often work is looked for within the idle time.
const idleLooks = 12

// waitUntilIdle returns when ctx ends, or after the idle time with neither
// client nor work. While a client is connected it keeps no timer.
func waitUntilIdle(ctx context.Context, idle time.Duration, clientsChanged <-chan struct{}, hasClients, working func() bool) {
	for quiet := 0; quiet <= idleLooks; {
		var look <-chan time.Time
		if idle > 0 && !hasClients() {
			look = time.After(idle / idleLooks)
		}
		select {
		case <-ctx.Done():
			return
		case <-clientsChanged:
			quiet = 0
		case <-look:
			if quiet++; working() {
				quiet = 0
			}
		}
	}
}
