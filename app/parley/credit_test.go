package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/protocol"
)

func TestBudgetUsageAndCreditsFromTheCommandLine(t *testing.T) {
	u := newUser(t, echo).connected()
	u.ok("credits", "price", "mock/m1", "--input", "1000", "--output", "0")
	assert.Regexp(t, `1000 +0 +1000 +1000 +set +mock/m1`, u.ok("credits", "price"))
	assert.Contains(t, u.run("credits", "price", "mock/nope", "--input", "1", "--output", "1").err, "no provider lists")
	assert.Empty(t, u.run("credits", "price", "mock/m2", "--input", "1", "--output", "1").err)
	assert.Equal(t, "US$0 of US$0.01 used this month.\n", u.ok("credits", "budget", "0.01"))
	u.ok("ask", "one")
	refused := u.run("ask", "two")
	assert.Equal(t, 1, refused.status)
	assert.Contains(t, refused.err, "This month's budget of US$0.01 is used up")
	u.ok("credits", "budget", "off")
	u.ok("ask", "three")

	assert.Regexp(t, `2 +20 +0 +6 +0.02 +Assistant`, u.ok("usage", "--by", "agent"))
	assert.Contains(t, u.ok("usage", "--by", "model", "--csv"), "\r\nmock/m1,2,20,0,6,0.02,0,0,0\r\n")
	assert.Equal(t, 20_000, decoded[struct{ Total struct{ Cost int } }](t, u.ok("usage", "--json")).Total.Cost)
	assert.Equal(t, 2, u.run("usage", "--by", "colour").status)

	owner, err := client.Single(u.folders())
	require.NoError(t, err)
	defer owner.Close()
	_, err = owner.Accounts.Add(protocol.NewAccount{Name: "mei"})
	require.NoError(t, err)
	u.ok("credits", "grant", "mei", "500")
	assert.Equal(t, "mei has 50 credits.\n", u.ok("credits", "grant", "mei", "450", "--take-back", "--note", "a slip"))
	assert.Regexp(t, `-450 +50 +by owner: a slip`, u.ok("credits", "ledger", "mei"))
	assert.Regexp(t, `50 +mei`, u.ok("credits"))
}
