package diagnosis

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"parley/internal/fault"
)

// ownWords are the attributes whose values Parley's own code spells out.
var ownWords = []string{"code", "method", "preset", "task", "version"}

// Trail returns a log handler that keeps only what is written in Parley's source: each entry's
// message, and of an error its codes and types. The whole log may quote providers, tools and files.
func Trail(to io.Writer) slog.Handler { return trail{slog.NewTextHandler(to, nil)} }

type trail struct{ slog.Handler }

func (t trail) WithAttrs([]slog.Attr) slog.Handler { return t }
func (t trail) WithGroup(string) slog.Handler      { return t }

func (t trail) Handle(ctx context.Context, entry slog.Record) error {
	kept := slog.NewRecord(entry.Time.UTC(), entry.Level, "a library wrote to the log", 0)
	if caller, _ := runtime.CallersFrames([]uintptr{entry.PC}).Next(); strings.HasPrefix(caller.Function, "parley/") {
		kept.Message = entry.Message
		for attr := range entry.Attrs {
			if err, failed := attr.Value.Any().(error); failed {
				kept.Add(attr.Key, Cause(err))
			} else if attr.Key == "stack" {
				kept.Add(attr.Key, strings.Join(frames(attr.Value.String()), " < "))
			} else if slices.Contains(ownWords, attr.Key) {
				kept.AddAttrs(attr)
			}
		}
	}
	return t.Handler.Handle(ctx, kept)
}

// Cause describes an error without its text: by the codes and the types in its chain, and the system's own words.
func Cause(err error) string {
	var chain []string
	for ; err != nil; err = errors.Unwrap(err) {
		switch link := any(err).(type) {
		case *fault.Error:
			if link == nil {
				return strings.Join(chain, ": ")
			}
			chain = append(chain, string(link.Code))
		case syscall.Errno:
			chain = append(chain, link.Error())
		case interface{ Code() int }: // SQLite's
			chain = append(chain, fmt.Sprintf("%T %d", link, link.Code()))
		case interface{ Unwrap() []error }:
			for _, joined := range link.Unwrap() {
				chain = append(chain, Cause(joined))
			}
		default:
			chain = append(chain, fmt.Sprintf("%T", link))
		}
	}
	return strings.Join(chain, ": ")
}
