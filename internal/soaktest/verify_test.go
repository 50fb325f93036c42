//go:build linux && soak

package soaktest

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/worker"
	"parley/internal/sqlfile"
	"parley/internal/timeline"
	"parley/internal/windowtest"
)

// orphanLife leaves room, on a busy machine, beside the two seconds that a child gets before it is killed.
const orphanLife = 15 * time.Second

// verify checks the conversations in use against their records.
func (r *rig) verify() {
	for _, u := range r.users {
		for _, th := range u.threads {
			if th.id != "" {
				u.check(th)
			}
		}
	}
	if r.t.Failed() {
		r.t.FailNow()
	}
}

// finish lets all work end, and checks all that was ever acknowledged. It leaves no runtime.
func (r *rig) finish() {
	r.settle()
	for _, u := range r.users {
		for _, th := range append(u.threads, u.shelved...) {
			for _, m := range th.messages {
				m.searched = false
			}
			if u.check(th); th.fate == deleted && len(th.messages) > 0 {
				hits, err := u.search(th.messages[len(th.messages)-1].name, true)
				require.NoError(r.t, err)
				for _, hit := range hits.Hits {
					assert.NotEqual(r.t, th.id, hit.Conversation, "search finds a deleted conversation")
				}
			}
		}
	}
	r.checkJobs()
	r.kill()
	r.checkDatabase(`SELECT 'a turn is ' || status FROM turns WHERE status IN ('running', 'waiting')`)
	require.NoError(r.t, windowtest.Eventually("the last children to end", func() bool {
		r.noteOrphans()
		return r.reapOrphans() == 0
	}))
}

func (r *rig) checkJobs() {
	runs := r.model.runs()
	for job, count := range runs {
		r.add("tool ran")
		assert.Equal(r.t, 1, count, "runs of %s", job)
		assert.True(r.t, r.model.isAllowed(job), "%s ran without a yes", job)
	}
	for _, seen := range r.outcomes.Range {
		call := seen.(outcome)
		ran := runs[jobName.FindString(call.Arguments)] > 0
		doubtful := call.Effect != nil && call.Effect.Doubtful
		assert.False(r.t, call.State == timeline.CallDone && !ran, "done, and never ran: %+v", call)
		if call.State == timeline.CallCancelled && ran && (call.copied || call.unsaved) {
			r.add(fmt.Sprintf("allowed once shown as cancelled: copied %t, unsaved %t", call.copied, call.unsaved))
			continue
		}
		assert.False(r.t, isOneOf(call.State, timeline.CallDenied, timeline.CallCancelled) && ran && !doubtful, "ran, and is shown as %s: %+v", call.State, call)
	}
}

// checkDatabase works on a copy, so that the next runtime finds the files as the last one left them. No query may give a row.
func (r *rig) checkDatabase(more ...string) {
	folder, err := os.MkdirTemp("", "parley-copy-")
	require.NoError(r.t, err)
	defer os.RemoveAll(folder)
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(r.Paths().Database() + suffix)
		if !errors.Is(err, fs.ErrNotExist) {
			require.NoError(r.t, errors.Join(err, os.WriteFile(filepath.Join(folder, "db"+suffix), content, 0o600)))
		}
	}
	db := sqlfile.Connect(filepath.Join(folder, "db"), "_pragma=synchronous(OFF)", 1)
	defer db.Close()
	for _, query := range append(more, `SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'`, `SELECT "table" FROM pragma_foreign_key_check`) {
		var finding string
		require.ErrorIs(r.t, db.QueryRow(query).Scan(&finding), sql.ErrNoRows, "%s gave %q", query, finding)
	}
	r.add("database checked")
}

// countChildren notes the kinds of child that a kill is about to leave behind.
func (r *rig) countChildren() {
	var lines string
	for _, p := range windowtest.Descendants() {
		if _, orphan := r.orphans[p]; !orphan {
			lines += p.CommandLine()
		}
	}
	for kind, sign := range map[string]string{"MCP server": postFlag, "coding agent": "-acptest", "command": "sleep 600", "grandchild": "sleep\x00", "git": "git\x00", "decoder": "\x00" + worker.CommandName} {
		if strings.Contains(lines, sign) {
			r.add("kill orphaned: " + kind)
		}
	}
}

// noteOrphans is for just after a kill, when any process below this one has lost its runtime.
func (r *rig) noteOrphans() {
	for _, p := range windowtest.Descendants() {
		if _, known := r.orphans[p]; !known {
			r.orphans[p] = time.Now()
		}
	}
}

// reapOrphans returns how many are left, and fails the test for one that stays too long.
func (r *rig) reapOrphans() int {
	for p, since := range r.orphans {
		if p.Reap() {
			delete(r.orphans, p)
		} else if time.Since(since) > orphanLife && p.CommandLine() != "" {
			r.t.Errorf("%q outlives its runtime", p.CommandLine())
			p.Kill()
		}
	}
	return len(r.orphans)
}

// crash kills the runtime, and checks what can be checked without one.
func (r *rig) crash(stopLoad func()) {
	r.countChildren()
	r.kill()
	r.noteOrphans()
	stopLoad()
	r.checkDatabase()
	r.reapOrphans()
}

// checkLog wants no error that a user never saw, either.
func (r *rig) checkLog() {
	log, err := os.ReadFile(r.Paths().Log())
	require.NoError(r.t, err)
	for line := range strings.Lines(string(log)) {
		assert.NotRegexp(r.t, "ERROR|panic", line)
	}
}
