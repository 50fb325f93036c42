//go:build realservers

package mcp

import (
	"net"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/child"
	"parley/internal/tool"
	"parley/internal/tool/schema"
)

// installed returns a server's program. `go run ./build servers` installs them and runs these tests.
func installed(t *testing.T, name string) string {
	program, err := filepath.Abs("../../../build/cache/mcp-servers/node_modules/.bin/mcp-server-" + name)
	require.NoError(t, err)
	return program
}

func TestRealMemoryServer(t *testing.T) {
	f := setUp(t)
	f.add(tool.ServerDraft{Name: "memory", Command: []string{installed(t, "memory")}, Env: map[string]string{"MEMORY_FILE_PATH": filepath.Join(t.TempDir(), "m.jsonl")}})
	tools := f.tools("memory")
	create, arguments := tools["memory__create_entities"], `{"entities":[{"name":"小明","entityType":"person","observations":[]}]}`
	require.NoError(t, schema.Check(create.Schema, []byte(arguments)))
	require.ErrorContains(t, schema.Check(create.Schema, []byte(`{"entities":[{}]}`)), "missing")
	f.call(create, arguments)
	restarted, err := f.Start(t.Context(), owner, "memory")
	require.NoError(t, err)
	assert.Equal(t, tool.ServerReady, restarted.State)
	assert.Contains(t, f.call(tools["memory__read_graph"], "{}").Text, "小明")
}

func TestRealEverythingServer(t *testing.T) {
	interfaces, err := net.InterfaceAddrs()
	require.NoError(t, err)
	for _, address := range interfaces {
		require.True(t, address.(*net.IPNet).IP.IsLoopback(), "The server listens on every interface, so run this inside `unshare -n`.")
	}
	for mode, where := range map[string]struct{ port, path string }{"stdio": {}, "streamableHttp": {"3101", "/mcp"}, "sse": {"3102", "/sse"}} {
		t.Run(mode, func(t *testing.T) {
			f := setUp(t)
			draft := tool.ServerDraft{Name: "e", Command: []string{installed(t, "everything"), mode}}
			if where.port != "" {
				process, err := child.Start(child.Command{Args: draft.Command, Env: []string{"PORT=" + where.port}})
				require.NoError(t, err)
				defer process.Close()
				require.Eventually(t, func() bool {
					connection, err := net.Dial("tcp", "127.0.0.1:"+where.port)
					return err == nil && connection.Close() == nil
				}, time.Minute, 20*time.Millisecond)
				draft.Command, draft.URL = nil, "http://127.0.0.1:"+where.port+where.path
			}
			f.add(draft)
			tools := f.tools("e")
			assert.Contains(t, f.call(tools["e__echo"], `{"message":"你好"}`).Text, "你好")
			assert.Equal(t, "result-1.png", f.call(tools["e__get-tiny-image"], "{}").Files[0].Name)
			assert.Contains(t, f.call(tools["e__get-resource-links"], "{}").Text, "Resource ")
			assert.Len(t, f.call(tools["e__get-resource-reference"], `{"resourceType":"Blob"}`).Files, 1)
			assert.Contains(t, f.call(tools["e__get-structured-content"], `{"location":"Chicago"}`).Text, "temperature")
			assert.Contains(t, f.call(tools["e__get-env"], "{}").Text, child.Marker)
		})
	}
}
