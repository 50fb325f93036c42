package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// TestMain is also a worker, which misbehaves as its job's folder says.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != CommandName {
		_ = os.Setenv("SOME_API_KEY", "secret")
		os.Exit(m.Run())
	}
	var job Job
	_ = json.NewDecoder(os.Stdin).Decode(&job)
	out := json.NewEncoder(os.Stdout)
	_ = out.Encode(Report{Progress: 0.5})
	switch job.Folder {
	case "crash":
		panic("a decoder's bug")
	case "killed":
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		time.Sleep(time.Hour)
	case "hoard":
		job.Caps.Memory += peakMemory()
		job.Caps.Enforce(func() {
			_ = out.Encode(Report{Error: fault.TooHard()})
			os.Exit(1)
		})
		for hoard := [][]byte{}; ; time.Sleep(time.Millisecond) {
			hoard = append(hoard, bytes.Repeat([]byte{byte(len(hoard))}, 1<<20))
		}
	case "freeze":
		time.Sleep(time.Hour)
	}
	_ = out.Encode(Report{Content: &timeline.Content{Format: "key:" + os.Getenv("SOME_API_KEY")}})
}

func TestAWorkerThatMisbehavesGivesAFault(t *testing.T) {
	for folder, c := range map[string]struct {
		caps Caps
		want fault.Code
	}{
		"crash":  {DefaultCaps, fault.FileDamaged},
		"hoard":  {Caps{time.Hour, 32 << 20}, fault.FileTooHard},
		"freeze": {Caps{200 * time.Millisecond, 1 << 40}, fault.FileTooHard},
	} {
		_, err := Run(t.Context(), Job{Folder: folder, Caps: c.caps}, nil)
		assert.True(t, fault.Is(err, c.want), "%s: %v", folder, err)
	}
}

func TestAWorkerThatTheSystemKillsDoesNotCallTheFileDamaged(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows kills no process for its memory")
	}
	_, err := Run(t.Context(), Job{Folder: "killed", Caps: DefaultCaps}, nil)
	assert.True(t, fault.Is(err, fault.FileTooHard), err)
}

func TestAWorkerReportsProgressAndHasNoKey(t *testing.T) {
	var told []float64
	content, err := Run(t.Context(), Job{Caps: DefaultCaps}, func(done float64) { told = append(told, done) })
	assert.NoError(t, err)
	assert.Equal(t, "key:", content.Format)
	assert.Equal(t, []float64{0.5}, told)
}

func TestCancellingEndsAWorker(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Run(ctx, Job{Folder: "freeze", Caps: DefaultCaps}, func(float64) { cancel() })
	assert.ErrorIs(t, err, context.Canceled)
}
