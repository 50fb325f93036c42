// Package decode is the worker's side of reading a file: it judges the kind by
// content, and writes the parts that a model and the view get.
package decode

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"parley/internal/attachment/pdf"
	"parley/internal/attachment/picture"
	"parley/internal/attachment/worker"
	"parley/internal/fault"
	"parley/internal/timeline"
)

// Command is how the runtime starts a worker.
func Command() *cobra.Command {
	return &cobra.Command{
		Use: worker.CommandName, Short: "Do one job as a worker", Hidden: true, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return Serve() },
	}
}

// Serve does the job on standard input. It ends the process past a cap, or when that input ends.
func Serve() error {
	var job worker.Job
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		return err
	}
	var reporting sync.Mutex
	report := func(r worker.Report) {
		reporting.Lock()
		defer reporting.Unlock()
		_ = json.NewEncoder(os.Stdout).Encode(r) // with nobody to hear, the input has ended too
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	job.Caps.Enforce(func() {
		report(worker.Report{Error: fault.TooHard()})
		os.Exit(1)
	})
	if content, err := do(job, func(done float64) { report(worker.Report{Progress: done}) }); err != nil {
		report(worker.Report{Error: fault.From(err)})
	} else {
		report(worker.Report{Content: &content})
	}
	return nil
}

func do(job worker.Job, progress func(float64)) (timeline.Content, error) {
	data, err := os.ReadFile(filepath.Join(job.Folder, timeline.OriginalPart))
	if err != nil {
		return timeline.Content{}, fault.Unreadable()
	}
	r := &reading{folder: job.Folder, options: pictureOptions(job.Cache), pdfs: pdf.NewReader(job.Cache), progress: progress}
	switch job.Task {
	case worker.Preview:
		if thumbnail, found := picture.QuickPreview(data, r.options); found {
			return timeline.Content{Format: timeline.PictureFormat}, r.write(timeline.PreviewPart, thumbnail)
		}
		return timeline.Content{}, nil
	case worker.Draw:
		err := r.draw(source{data: data}, []int{job.Page}, func(picture.Picture) error { return nil })
		return r.content, err
	case worker.Read:
		err := r.whole(data)
		return r.content, err
	}
	return timeline.Content{}, fmt.Errorf("there is no task %q", job.Task)
}

func pictureOptions(cache string) picture.Options {
	return picture.Options{CacheDir: cache, Embedded: os.Getenv(worker.EmbeddedVariable) == "1"}
}
