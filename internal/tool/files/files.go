// Package files holds the tools with which a chat agent works in a workspace.
// No path leads out of it, even by a link; a command, once allowed, can do whatever the user can.
package files

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/workspace/finder"
)

//go:embed *.md
var descriptions embed.FS

type workspace struct {
	folder string
	finder *finder.Finder
}

// call is a tool's arguments.
type call interface {
	foresee(w workspace) (timeline.Effect, error)
	run(ctx context.Context, w workspace) (tool.Result, error)
}

// Tools returns the tools for a folder, without any I/O.
func Tools(folder string, finder *finder.Finder) []tool.Tool {
	w := workspace{filepath.Clean(folder), finder}
	return []tool.Tool{
		define[listCall](w, tool.ListFiles, listSchema),
		define[searchCall](w, tool.SearchFiles, searchSchema),
		define[readCall](w, tool.ReadFile, readSchema),
		define[writeCall](w, tool.WriteFile, writeSchema),
		define[editCall](w, tool.EditFile, editSchema),
		define[commandCall](w, tool.RunCommand, commandSchema),
	}
}

func define[C call](w workspace, name, schema string) tool.Tool {
	description, _ := descriptions.ReadFile(name + ".md")
	shell := "a POSIX shell"
	if runtime.GOOS == "windows" {
		shell = "PowerShell"
	}
	decode := func(arguments json.RawMessage) (c C, err error) {
		if len(arguments) > 0 {
			if err = json.Unmarshal(arguments, &c); err != nil {
				err = fmt.Errorf("read the arguments: %w", err)
			}
		}
		return c, err
	}
	return tool.Tool{
		Spec: tool.Spec{Name: name, Description: strings.ReplaceAll(strings.TrimSpace(string(description)), "{shell}", shell), Schema: json.RawMessage(schema)},
		Foresee: func(_ context.Context, arguments json.RawMessage) (timeline.Effect, error) {
			c, err := decode(arguments)
			if err != nil {
				return timeline.Effect{}, err
			}
			return c.foresee(w)
		},
		Run: func(ctx context.Context, arguments json.RawMessage) (tool.Result, error) {
			c, err := decode(arguments)
			if err != nil {
				return tool.Result{}, err
			}
			return c.run(ctx, w)
		},
	}
}
