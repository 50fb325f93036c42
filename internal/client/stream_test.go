package client

import (
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/channel"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/paths"
)

func TestOnlyAWholeDownloadReplacesAFile(t *testing.T) {
	c := New(Options{Paths: paths.Paths{Data: t.TempDir()}})
	near, far := net.Pipe()
	defer far.Close()
	c.rpc = jrpc2.NewClient(channel.Line(near, near), nil)
	defer c.Close()
	socket, err := c.options.Paths.Socket()
	require.NoError(t, err)
	listener, err := net.Listen("unix", paths.FileSocket(socket))
	require.NoError(t, err)
	defer listener.Close()
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/gone" {
				http.NotFound(w, r)
			} else if _, _ = io.WriteString(w, r.URL.Path[1:]); r.URL.Path == "/cut" {
				_ = http.NewResponseController(w).Flush()
				panic(http.ErrAbortHandler)
			}
		}))
	}()

	path := filepath.Join(t.TempDir(), "saved")
	require.NoError(t, c.Save("/whole", path))
	assert.True(t, fault.Is(c.Save("/gone", path), fault.NotFound))
	assert.True(t, fault.Is(c.Save("/cut", path), fault.Disconnected))
	assert.True(t, fault.Is(c.Save("/whole", filepath.Join(path, "below")), fault.NotSaved))
	require.NoError(t, os.WriteFile(c.options.Paths.Database(), nil, 0o600))
	assert.True(t, fault.Is(c.Save("/whole", c.options.Paths.Database()), fault.NotSaved))
	kept, _ := os.ReadFile(path)
	assert.Equal(t, "whole", string(kept))
}
