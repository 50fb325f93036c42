package diagnosis

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log/slog"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
)

func TestTrailKeepsOnlyParleysOwnWords(t *testing.T) {
	var written strings.Builder
	handler := Trail(&written)
	cause := fault.New(fault.DiskFull, "canary").Because(&fs.PathError{Op: "write", Path: "canary", Err: syscall.ENOSPC})
	slog.New(handler).With("with", "canary").Error("save", "error", fmt.Errorf("canary: %w", cause), "cause", "canary", "stack", string(debug.Stack()))
	require.NoError(t, handler.Handle(t.Context(), slog.NewRecord(time.Now(), slog.LevelInfo, "canary, from the log package", 0)))
	assert.NotContains(t, written.String(), "canary")
	assert.Regexp(t, `msg=save .*disk_full: \*fs.PathError: no space left.* trail_test.go:\d+.*\n.*a library`, written.String())
	assert.Equal(t, []string{"disk_full: 1"}, faults([]string{written.String()}))
}

// The trail keeps each message as it is.
func TestEveryLogMessageIsALiteral(t *testing.T) {
	var messages int
	require.NoError(t, filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && strings.Contains(" slog.Info slog.Warn slog.Error ", " "+types.ExprString(call.Fun)+" ") {
				messages++
				assert.IsType(t, &ast.BasicLit{}, call.Args[0], path)
			}
		}
		return nil
	}))
	assert.NotZero(t, messages)
}
