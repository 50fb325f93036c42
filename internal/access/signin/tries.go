package signin

import (
	"hash/maphash"
	"math"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"parley/internal/fault"
)

// rule allows a burst of wrong passwords, and then one each time that every has passed.
type rule struct {
	name  string
	burst int
	every time.Duration
}

// One address gets fewer tries at a name than the name regains, so it cannot lock that account.
var (
	byAddress       = &rule{"address", 30, 20 * time.Second}
	byNameAtAddress = &rule{"name at address", 5, time.Minute}
	byName          = &rule{"name", 20, 30 * time.Second}
	byKnownBrowser  = &rule{"known browser", 5, time.Minute}
	bySignedIn      = &rule{"signed in", 5, time.Minute}
)

type limit struct {
	*rule
	key string
}

// slot stands for a key. There are only so many, so memory is bounded and no flood
// of names pushes a count out. The seed keeps anyone from aiming at another's slot.
type slot struct {
	rule string
	hash uint16
}

var slotSeed = maphash.MakeSeed()

func (l limit) slot() slot { return slot{l.name, uint16(maphash.String(slotSeed, l.key))} }

// tries counts wrong passwords. Its zero value is ready.
type tries struct {
	mu sync.Mutex
	// whole is when each slot has its whole burst again.
	whole map[slot]time.Time
}

// take uses one try of every limit, or of none.
func (t *tries) take(limits []limit) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	owed := func(l limit) time.Duration { return max(0, t.whole[l.slot()].Sub(now)) }
	var wait time.Duration
	for _, l := range limits {
		wait = max(wait, owed(l)-time.Duration(l.burst-1)*l.every)
	}
	if wait > 0 {
		return tooManyTries(int(math.Ceil(wait.Seconds())))
	}
	if t.whole == nil {
		t.whole = map[slot]time.Time{}
	}
	for _, l := range limits {
		t.whole[l.slot()] = now.Add(owed(l) + l.every)
	}
	return nil
}

func (t *tries) giveBack(limits []limit) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, l := range limits {
		t.whole[l.slot()] = t.whole[l.slot()].Add(-l.every)
	}
}

func tooManyTries(seconds int) error {
	return fault.New(fault.TooManyTries, "There have been too many tries. Wait %d seconds, then try again.", seconds).With("seconds", strconv.Itoa(seconds))
}

// NetworkOf takes an IPv6 address for its /64, all of which one machine can use.
func NetworkOf(address string) string {
	ip, err := netip.ParseAddr(address)
	if err != nil || ip.Unmap().Is4() {
		return ip.Unmap().String()
	}
	network, _ := ip.Prefix(64)
	return network.String()
}
