package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/protocol"
)

func TestShareOpensClosesAndSavesAPage(t *testing.T) {
	u := newUser(t, echo).connected()
	u.ok("ask", "DB_PASSWORD=swordfish")
	id := decoded[[]listed](t, u.ok("list", "--json"))[0].ID
	share := func(flags ...string) protocol.Share {
		return decoded[protocol.Share](t, u.ok(append([]string{"share", id, "--json"}, flags...)...))
	}
	path, title := share().Path, "DB_PASSWORD=••••••"
	assert.Equal(t, protocol.Share{Path: path, Title: title, Public: true, Tools: true}, share("--public", "--tools"))
	assert.Equal(t, protocol.Share{Path: path, Title: title, Public: true, Reasoning: true}, share("--reasoning", "--tools=false"))
	assert.Equal(t, protocol.Share{Path: path, Title: title, Reasoning: true}, share("--off"))
	assert.Equal(t, []int{2, 1}, []int{u.run("share", id, "--public", "--off").status, u.run("share", "nothing").status})

	file := filepath.Join(t.TempDir(), "page.html")
	assert.Equal(t, path+"\n", u.ok("share", id, "-o", file))
	page, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Contains(t, string(page), "Echo: DB_PASSWORD=••••••")
	assert.NotContains(t, string(page), "swordfish")
}
