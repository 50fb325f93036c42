// Package worker runs each decoding in a process of its own, under caps on time
// and memory, so that no file can crash or freeze the runtime.
package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"time"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// CommandName is the hidden command that makes this program a worker.
const CommandName = "decode"

// Caps bound one worker.
type Caps struct {
	Time   time.Duration
	Memory int64
}

// DefaultCaps leave room for the largest picture, with the embedded decoder on a slow machine.
var DefaultCaps = Caps{Time: 3 * time.Minute, Memory: 3 << 30}

// Task is what a worker is to make.
type Task string

// The tasks.
const (
	// Preview writes the thumbnail that a photo holds, if any.
	Preview Task = "preview"
	// Read writes every part.
	Read Task = "read"
	// Draw writes one page of a PDF or TIFF as a picture.
	Draw Task = "draw"
)

// Job is the one message that a worker gets.
type Job struct {
	Task Task
	// Folder holds the original, and gets the other parts.
	Folder string
	Page   int
	// Cache keeps compiled decoders.
	Cache string
	Caps  Caps
}

// Report is one line of a worker's output. The last has Content or Error.
type Report struct {
	Progress float64           `json:",omitempty"`
	Content  *timeline.Content `json:",omitempty"`
	Error    *fault.Error      `json:",omitempty"`
}

// Run does a job in a new process of this program. The error is ctx's, or the fault of a file.
func Run(ctx context.Context, job Job, progress func(float64)) (timeline.Content, error) {
	capped, cancel := context.WithTimeout(ctx, job.Caps.Time)
	defer cancel()
	last, err := converse(capped, job, progress)
	switch {
	case ctx.Err() != nil:
		return timeline.Content{}, ctx.Err()
	case last.Error != nil:
		return timeline.Content{}, last.Error
	case last.Content != nil:
		return *last.Content, nil
	case capped.Err() != nil:
		return timeline.Content{}, fault.TooHard()
	default:
		slog.Warn("a worker gave no result", "task", job.Task, "error", err)
		return timeline.Content{}, err
	}
}

func converse(ctx context.Context, job Job, progress func(float64)) (last Report, err error) {
	program, err := os.Executable()
	if err != nil {
		return last, err
	}
	command := exec.CommandContext(ctx, program, CommandName)
	command.Env = environment()
	command.SysProcAttr = attributes()
	// The input stays open: its end tells the worker that the runtime is gone.
	input, err := command.StdinPipe()
	if err != nil {
		return last, err
	}
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return last, fmt.Errorf("start a worker: %w", err)
	}
	if job.Task != Preview {
		yield(command.Process)
	}
	_ = json.NewEncoder(input).Encode(job) // a worker that has died says so below
	for reports := json.NewDecoder(output); reports.Decode(&last) == nil && last.Content == nil && last.Error == nil; {
		if progress != nil {
			progress(last.Progress)
		}
	}
	_ = input.Close()
	// The system kills a process when memory runs out, which says nothing against the file.
	if err = command.Wait(); wasKilled(command.ProcessState) {
		return last, fault.TooHard().Because(err)
	}
	return last, fault.Damaged(err)
}

// environment has nothing of the user's but the choice of decoder.
func environment() []string {
	return []string{EmbeddedVariable + "=" + os.Getenv(EmbeddedVariable)}
}

// EmbeddedVariable keeps the system's libheif from being used when it is 1.
const EmbeddedVariable = "PARLEY_EMBEDDED_HEIF"
