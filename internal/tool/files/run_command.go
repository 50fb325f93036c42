package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/command"
	"parley/internal/workspace/confine"
	"parley/internal/workspace/program"
)

const (
	commandSchema = `{"type":"object","properties":{
"command":{"type":"string","minLength":1,"description":"The command line."},
"folder":{"type":"string","description":"A folder in the workspace to run it in. Leave it out for the workspace itself."},
"timeout_seconds":{"type":"integer","minimum":1,"maximum":3600,"description":"When to kill it. The default is 120."}
},"required":["command"],"additionalProperties":false}`

	defaultSeconds = 120
)

type commandCall struct {
	Command string `json:"command"`
	Folder  string `json:"folder"`
	Seconds int    `json:"timeout_seconds"`
}

func (c commandCall) foresee(w workspace) (timeline.Effect, error) {
	relative, err := confine.Resolve(w.folder, c.Folder)
	if err != nil {
		return timeline.Effect{}, err
	}
	folder := filepath.Join(w.folder, relative)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return timeline.Effect{}, fmt.Errorf("there is no folder %s; check the path", folder)
	}
	shown := command.Masker(c.Command).Replace(c.Command)
	summary, _, more := strings.Cut(strings.TrimSpace(shown), "\n")
	if summary == "" || strings.Contains(c.Command, "\x00") {
		return timeline.Effect{}, errors.New("the command is empty or has a zero byte; give a command line")
	} else if more {
		summary += " …"
	}
	return timeline.Effect{Kind: timeline.Executes, Summary: fitted(summary, 200), Command: shown, Folder: folder, Guarded: confine.Guarded(folder)}, nil
}

func (c commandCall) run(ctx context.Context, w workspace) (tool.Result, error) {
	effect, err := c.foresee(w)
	if err != nil {
		return tool.Result{}, err
	}
	limit := time.Duration(cmp.Or(c.Seconds, defaultSeconds)) * time.Second
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	printed := newOutput(tool.Around(ctx).Output)
	status, err := program.Shell(limited, effect.Folder, c.Command, printed)
	switch {
	case err == nil && status == 0:
		return tool.Result{Text: cmp.Or(printed.text(""), "[No output.]"), Exit: &status}, nil
	case err == nil:
		return tool.Result{Text: printed.text(fmt.Sprintf("[Exit status %d.]", status)), Exit: &status, Failed: true}, nil
	case ctx.Err() != nil:
		return tool.Result{Text: printed.text("[Stopped.]"), Failed: true}, ctx.Err()
	case limited.Err() != nil:
		return tool.Result{Text: printed.text(fmt.Sprintf("[Killed after %v. If it needs longer, raise timeout_seconds.]", limit)), Failed: true}, nil
	default:
		return tool.Result{}, fmt.Errorf("start the shell: %w", err)
	}
}
