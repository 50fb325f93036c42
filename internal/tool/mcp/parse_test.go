package mcp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/tool"
)

const pastedEntry = `"memory": {"command": "npx", "args": ["-y", "server"], "env": {"PORT": 80}}`

var pasted = []string{
	`{"theme": {"dark": true}, "mcpServers": {` + pastedEntry + `}}`,
	"\ufeff{\r\n// VS Code\r\n\"inputs\": [], \"servers\": {" + pastedEntry + ",},}",
	`{"mcp": {"servers": {` + pastedEntry + `}}}`,
	`{` + pastedEntry + `} // bare`,
	pastedEntry + ",",
	`"mcpServers": {` + pastedEntry + `}`,
	"```json\n{\u00a0" + pastedEntry + "}\n```",
	`{"name": "memory", "command": "npx -y server", "env": {"PORT": "80"}}`,
	`{"mcp": {"memory": {"command": ["npx", "-y", "server"], "environment": {"PORT": "80"}}}}`,
}

func TestJSONIsReadAsPeoplePasteIt(t *testing.T) {
	for _, text := range pasted {
		drafts, err := ParseJSON(text)
		require.NoError(t, err, text)
		assert.Equal(t, []tool.ServerDraft{{Name: "memory", Command: []string{"npx", "-y", "server"}, Env: map[string]string{"PORT": "80"}}}, drafts, text)
	}
	drafts, err := ParseJSON(`{"url": {"type": "sse", "url": "https://a.test/sse", "headers": {"K": "v"}}, "b": {"serverUrl": "https://b.test"}}`)
	require.NoError(t, err)
	assert.Equal(t, []tool.ServerDraft{
		{Name: "url", Transport: tool.SSE, URL: "https://a.test/sse", Headers: map[string]string{"K": "v"}}, {Name: "b", URL: "https://b.test"},
	}, drafts)
}

func TestBadJSONIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		``:                                      "no server",
		"{\n\"a\": sk_secret}":                  "line 2",
		`{"a": {"args": []}}`:                   "needs either",
		`{"a": {"command": "x", "args": "y"}}`:  `in "args"`,
		`{"a": {"url": "x", "type": "ws"}}`:     `"ws"`,
		`{"a": {"url": "x"}, "A": {"url":"y"}}`: "two servers",
		`{"a": {"url": "${input:address}"}}`:    "${input:address}",
		strings.Repeat("[", 30_000):             "over 1 MB",
	} {
		_, err := ParseJSON(text)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func FuzzParseJSON(f *testing.F) {
	for _, text := range pasted {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		drafts, err := ParseJSON(text)
		require.True(t, len(drafts) > 0 != fault.Is(err, fault.BadServer))
		for _, draft := range drafts {
			_, _, _ = fromDraft(draft)
		}
	})
}
