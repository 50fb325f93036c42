package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (u user) keeps(name, content string) {
	path := filepath.Join(u.home, name)
	require.NoError(u.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(u.t, os.WriteFile(path, []byte(content), 0o600))
}

func TestImportTakesAllThatItFindsOnce(t *testing.T) {
	u := newUser(t, echo)
	const exchange = `{"role":"user","content":"Hello \u001b[31m"}` + "\n" + `{"role":"assistant","content":"Hi"}` + "\n"
	u.keeps("elsewhere/sessions/a.jsonl", exchange)
	u.keeps(".gemini/antigravity/conversations/old.pb", "encrypted")
	assert.Equal(t, "No conversations were found.\n", u.ok("import", "--source", "hermes"))

	// The runtime is running by now, and knows nothing of this variable.
	u = u.with("HERMES_HOME=" + filepath.Join(u.home, "elsewhere"))
	assert.JSONEq(t, `{"imported":1,"skipped":0,"missing":0,"failed":0}`, u.ok("import", "--source", "Hermes", "--dry-run", "--json"))
	preview := u.ok("import", "--source", "hermes", "--dry-run")
	assert.Contains(t, preview, "Hello")
	assert.NotContains(t, preview, "\x1b")
	assert.Empty(t, decoded[[]listed](t, u.ok("list", "--json")))

	r := u.run("import", "--json")
	assert.Equal(t, 1, r.status)
	assert.JSONEq(t, `{"imported":1,"skipped":0,"missing":0,"failed":1}`, r.out)
	assert.Regexp(t, `failed: old.pb .*encrypted`, r.err)
	assert.Equal(t, "0 imported, 1 already there, 0 missing, 0 failed.\n", u.ok("import", "--source", "hermes"))

	u.keeps("elsewhere/sessions/a.jsonl", exchange+`{"role":"user","content":"More"}`)
	assert.Contains(t, u.ok("import", "--source", "hermes"), "1 imported")
	all := decoded[[]listed](t, u.ok("list", "--json"))
	require.Len(t, all, 1)
	assert.Len(t, u.show(all[0].ID).Items, 3)
}

func TestImportOfAnExport(t *testing.T) {
	u := newUser(t, echo)
	u.keeps("chats", `[{"uuid":"a","name":"Cats","chat_messages":[{"sender":"human","text":"A name?"},{"sender":"assistant","text":"Biscuit"}]}]`)
	u.keeps("notes.txt", "Nothing")
	for arguments, want := range map[string]result{
		"notes.txt":              {err: "not an export", status: 1},
		"missing.zip":            {err: "missing.zip cannot be read", status: 1},
		"chats --source chatgpt": {err: "is of claude-ai", status: 2},
		"--source nobody":        {err: "claude-code", status: 2},
	} {
		r := u.run(append([]string{"import"}, strings.Fields(arguments)...)...)
		assert.Equal(t, want.status, r.status, arguments)
		assert.Contains(t, r.err, want.err)
	}
	assert.Contains(t, u.ok("import", "chats"), "1 imported")
	id := decoded[[]listed](t, u.ok("list", "--json"))[0].ID
	assert.Contains(t, u.connected().ok("ask", "--in", id, "Another?"), "Echo: Another?")
}

func TestImportHelpNamesEverySource(t *testing.T) {
	u := newUser(t, echo)
	help := u.ok("import", "--help")
	offered := u.ok("__complete", "import", "--source", "")
	assert.Contains(t, offered, "cursor\tCursor")
	for line := range strings.Lines(offered) {
		if id, _, isSource := strings.Cut(line, "\t"); isSource {
			assert.Contains(t, help, id)
		}
	}
}
