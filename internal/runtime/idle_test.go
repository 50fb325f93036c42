package runtime

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestLeavesAMinuteAfterTheLastClientAndTheLastWork(t *testing.T) {
	for _, c := range []struct{ client, work time.Duration }{{0, 0}, {time.Hour, time.Second}, {time.Second, time.Hour}} {
		synctest.Test(t, func(t *testing.T) {
			start, changed := time.Now(), make(chan struct{}, 1)
			time.AfterFunc(c.client, func() { changed <- struct{}{} })
			waitUntilIdle(t.Context(), time.Minute, changed,
				func() bool { return time.Since(start) < c.client },
				func() bool { return time.Since(start) < c.work })
			quiet := time.Since(start) - max(c.client, c.work)
			assert.GreaterOrEqual(t, quiet, time.Minute)
			assert.LessOrEqual(t, quiet, 70*time.Second)
		})
	}
}
