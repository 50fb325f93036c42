//go:build !windows

package files

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/schema"
	"parley/internal/workspace/confine"
	"parley/internal/workspace/finder"
	lab "parley/internal/workspace/workspacetest"
)

type files = map[string]string

type fixture struct {
	t      *testing.T
	folder string
	tools  map[string]tool.Tool
}

func setUp(t *testing.T, content files) fixture {
	lab.Home(t)
	f := fixture{t, lab.Folder(t, content), map[string]tool.Tool{}}
	for _, offered := range Tools(f.folder, finder.New()) {
		require.True(t, json.Valid(offered.Schema) && offered.Description != "", offered.Name)
		f.tools[offered.Name] = offered
	}
	return f
}

func (f fixture) run(name, arguments string) tool.Result {
	f.t.Helper()
	require.NoError(f.t, schema.Check(f.tools[name].Schema, json.RawMessage(arguments)))
	result, err := f.tools[name].Run(f.t.Context(), json.RawMessage(arguments))
	require.NoError(f.t, err)
	return result
}

func (f fixture) foresee(name, arguments string) (timeline.Effect, error) {
	return f.tools[name].Foresee(f.t.Context(), json.RawMessage(arguments))
}

func TestNoToolLeavesTheWorkspace(t *testing.T) {
	outside := lab.Folder(t, files{"secret": "hidden"})
	f := setUp(t, files{"out": "-> " + outside, "file": "-> " + outside + "/secret"})
	const arguments = `{"path":"out/secret","folder":"out","pattern":"h","content":"x","old_text":"h","new_text":"x","command":"true"}`
	for name, offered := range f.tools {
		_, err := f.foresee(name, arguments)
		assert.ErrorIs(t, err, confine.ErrOutside, name)
		_, err = offered.Run(t.Context(), json.RawMessage(arguments))
		assert.ErrorIs(t, err, confine.ErrOutside, name)
	}
	assert.Equal(t, "No matches.", f.run(tool.SearchFiles, `{"pattern":"hidden"}`).Text)
}

func TestListAndSearchHonourIgnoreFiles(t *testing.T) {
	f := setUp(t, files{".gitignore": "*.log\n", "a.go": "x\r\nneedle\r\n", "src/b.ts": "Needle", "src/deep/c.tsx": "", "src/d.log": "needle", "bin": "needle\x00"})
	assert.Equal(t, "src/b.ts\nsrc/deep/c.tsx", f.run(tool.ListFiles, `{"path":"src"}`).Text)
	assert.Equal(t, "src/b.ts\nsrc/deep/c.tsx", f.run(tool.ListFiles, `{"glob":"src/**/*.{ts,tsx}"}`).Text)
	assert.Equal(t, "a.go:2:needle\nsrc/b.ts:1:Needle", f.run(tool.SearchFiles, `{"pattern":"(?i)^needle$"}`).Text)
	assert.Equal(t, "src/d.log:1:needle", f.run(tool.SearchFiles, `{"pattern":"needle","path":"src/d.log"}`).Text)
	for n := range maxListed {
		lab.Write(t, f.folder, files{fmt.Sprint("many/", n): "needle"})
	}
	assert.Contains(t, f.run(tool.ListFiles, `{}`).Text, "many/ (500 files)\nsrc/ (2 files)\n.gitignore")
	assert.Contains(t, f.run(tool.SearchFiles, `{"pattern":"needle"}`).Text, "more than 200 matches")
}

func TestReadGivesRangesAndPictures(t *testing.T) {
	f := setUp(t, files{"a": "\uFEFFone\r\ntwo\r\nthree", "long": strings.Repeat("line\n", 20_000), "p.gif": "GIF89a\x00"})
	assert.Equal(t, "1\tone\n2\ttwo\n", f.run(tool.ReadFile, `{"path":"a","end_line":2}`).Text)
	assert.Equal(t, "3\tthree\n", f.run(tool.ReadFile, `{"path":"a","start_line":3,"end_line":9}`).Text)
	assert.Contains(t, f.run(tool.ReadFile, `{"path":"long"}`).Text, "20000 lines. Read on with start_line")
	assert.Equal(t, "image/gif", f.run(tool.ReadFile, `{"path":"p.gif"}`).Files[0].MIME)
}

func TestChangesKeepEncodingAndLineEndings(t *testing.T) {
	f := setUp(t, files{"crlf": "\uFEFFa\r\nb\r\n", "mixed": "a\nb\nc\r\nd\r\ne\r\n", "wide": "\xff\xfea\x00\n\x00b\x00", "latin": "\xe9a\nb", "whole": "\uFEFFa\r\n"})
	for _, name := range []string{"crlf", "mixed", "wide", "latin"} {
		f.run(tool.EditFile, `{"path":"`+name+`","old_text":"a\nb","new_text":"x\n$1"}`)
	}
	f.run(tool.WriteFile, `{"path":"whole","content":"x\ny\n"}`)
	assert.Equal(t, files{
		"crlf": "\uFEFFx\r\n$1\r\n", "mixed": "x\n$1\nc\r\nd\r\ne\r\n", "wide": "\xff\xfex\x00\n\x00$\x001\x00", "latin": "\xe9x\n$1", "whole": "\uFEFFx\r\ny\r\n",
	}, lab.Read(t, f.folder))
}

func TestForeseeShowsTheDiffAndChangesNothing(t *testing.T) {
	content := files{"a": "aaa\n", "hooks": "-> .git/hooks"}
	f := setUp(t, content)
	effect, err := f.foresee(tool.WriteFile, `{"path":"hooks/x","content":"new\n"}`)
	require.NoError(t, err)
	assert.Equal(t, timeline.Effect{Kind: timeline.Edits, Summary: ".git/hooks/x", Folder: f.folder, Guarded: true,
		Diffs: []timeline.Diff{{Path: ".git/hooks/x", Patch: "@@ -0,0 +1 @@\n+new\n", Added: 1, Created: true}}}, effect)
	_, err = f.foresee(tool.EditFile, `{"path":"a","old_text":"aa","new_text":"b"}`)
	assert.ErrorContains(t, err, "more than once")
	_, err = f.foresee(tool.EditFile, `{"path":"a","old_text":"z","new_text":"b"}`)
	assert.ErrorContains(t, err, "is not in a")
	assert.Equal(t, content, lab.Read(t, f.folder))
}

func TestCommandReportsOutputAndStatus(t *testing.T) {
	f := setUp(t, files{"sub/a": ""})
	t.Setenv("OPENAI_API_KEY", "secret")
	assert.Equal(t, tool.Result{Text: "a\nerr\n[Exit status 3.]", Failed: true, Exit: new(3)},
		f.run(tool.RunCommand, `{"command":"cat; ls; echo err$OPENAI_API_KEY >&2; exit 3","folder":"sub"}`))
	flood := f.run(tool.RunCommand, `{"command":"echo first; yes | head -c 3000000; echo last"}`).Text
	assert.Less(t, len(flood), 64<<10)
	assert.Regexp(t, `(?s)^first\n.*bytes are left out.*last\n$`, flood)
}

func TestStopKillsACommandThatIgnoresSignals(t *testing.T) {
	f := setUp(t, nil)
	require.NoError(t, syscall.Mkfifo(filepath.Join(f.folder, "held"), 0o600))
	held, err := os.OpenFile(filepath.Join(f.folder, "held"), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	require.NoError(t, err)
	defer held.Close()
	ctx, stop := context.WithCancel(t.Context())
	ctx = tool.Surround(ctx, tool.Surroundings{Output: func(string) { stop() }})
	_, err = f.tools[tool.RunCommand].Run(ctx, json.RawMessage(`{"command":"trap '' TERM; exec 3>held; sleep 1000 & echo started; wait"}`))
	assert.ErrorIs(t, err, context.Canceled)
	// The pipe ends only when no process has it open.
	require.NoError(t, syscall.SetNonblock(int(held.Fd()), false))
	_, err = io.ReadAll(held)
	assert.NoError(t, err)
}

func TestLiveOutputKeepsCharactersWhole(t *testing.T) {
	var shown strings.Builder
	printed := newOutput(func(text string) { shown.WriteString(text) })
	for _, b := range []byte("a界😀") {
		_, _ = printed.Write([]byte{b})
	}
	assert.Equal(t, "a界😀", shown.String())
}
