//go:build linux && soak

package soaktest

import (
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"parley/internal/engine/acp/acptest"
)

var (
	programs = flag.String("programs", "../../build/bin", "the folder with parley and parley-desktop")
	seed     = flag.Uint64("seed", 1, "fixes the dice, and not the timing")
	kills    = flag.Int("kills", 500, "how often the runtime is killed")
	spells   = flag.Int("spells", 30, "how often the disk fails or the provider stalls")
	duration = flag.Duration("duration", 30*time.Minute, "how long the window stays open")
)

// TestMain is also the coding agent and the MCP server, when Parley starts it as one.
func TestMain(m *testing.M) {
	acptest.Main()
	if at := slices.Index(os.Args, postFlag); at >= 0 {
		servePost(os.Args[at+1])
		return
	}
	m.Run()
}
