package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestWorkflowsFromTheCommandLine(t *testing.T) {
	u := newUser(t, echo)
	saved := func(text string) string {
		path := filepath.Join(t.TempDir(), "flow.yaml")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	refused := u.run("workflow", "add", saved("name: Greet\ntool: greet\nsteps:\n  - reply: Hello {{ who }}\n  - tool: wave\n"))
	assert.Equal(t, 1, refused.status)
	assert.Regexp(t, `line 4: .*unknown name who.*\nline 5: .*"wave"`, refused.err)

	const source = "name: Greet\ntool: greet\ninputs: {who: list}\nsteps:\n  - approve: Greet them?\n  - reply: |-\n      你好\n      {{ join(who, '、') }}\n"
	fromNotepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(source, "\n", "\r\n"))
	require.NoError(t, err)
	u.ok("workflow", "code", "home")
	assert.Equal(t, "Saved Greet.\nIts tool is home-greet.\n", u.ok("workflow", "add", saved(fromNotepad)))
	assert.Equal(t, "你好\n甲、乙\n", u.ok("workflow", "run", "greet", "who=甲", "who=乙", "--approve", "all"))
	assert.Contains(t, u.run("workflow", "run", "greet").err, "who")

	u.ok("workflow", "set", "Greet", "--enabled=false", "--agent", "Assistant")
	u.ok("workflow", "add", saved(source))
	assert.Regexp(t, `\nGreet +off +home-greet +Assistant\n$`, u.ok("workflow"))
	assert.Equal(t, source, u.ok("workflow", "export", "Greet"))
	u.ok("workflow", "remove", "Greet")
	assert.JSONEq(t, "[]", u.ok("workflow", "list", "--json"))
}
