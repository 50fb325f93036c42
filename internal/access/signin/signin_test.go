package signin

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/access/people"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/store"
)

const day, chosen = 24 * time.Hour, "café au lait, no sugar"

var owner = Maker{Account: access.House}

func opened(t *testing.T) *Door {
	data, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "parley.db"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, data.Close()) })
	accounts, err := people.Open(t.Context(), data)
	require.NoError(t, err)
	d := New(Options{Store: data, People: accounts, Events: new(event.Hub)})
	require.NoError(t, d.Load(t.Context(), filepath.Join(t.TempDir(), "sign-ins.json")))
	return d
}

func (d *Door) invitation(t *testing.T, account string) string {
	link, err := d.Invite("", d.People.Get(account), owner)
	require.NoError(t, err)
	return strings.TrimPrefix(link.URL, LinkPath+"#")
}

func (d *Door) knows(pass Pass) bool {
	_, ok := d.Check(pass.Token, "")
	return ok
}

func TestSignInsAndLinksExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := opened(t)
		ann, err := d.People.Add(t.Context(), "Ann", false)
		require.NoError(t, err)
		code, err := d.Pair("", owner)
		require.NoError(t, err)
		start := time.Now()
		for _, link := range []struct {
			token string
			life  time.Duration
		}{{strings.TrimPrefix(code.URL, LinkPath+"#"), 5 * time.Minute}, {d.invitation(t, access.House), day}, {d.invitation(t, ann.ID), 7 * day}} {
			time.Sleep(time.Until(start.Add(link.life - time.Second)))
			_, _, err := d.Peek(link.token)
			require.NoError(t, err)
			time.Sleep(time.Second)
			_, err = d.Redeem(t.Context(), link.token, "owner", chosen, Client{})
			require.ErrorIs(t, err, errLinkSpent)
		}

		used, unused := d.Admit(ann.ID, Client{}), d.Admit(ann.ID, Client{})
		for range 12 {
			time.Sleep(29 * day)
			require.True(t, d.knows(used))
		}
		assert.False(t, d.knows(unused))
		time.Sleep(29 * day)
		assert.False(t, d.knows(used), "a year has passed")
	})
}

func TestOnlyOneOfManyRedeemsALink(t *testing.T) {
	t.Parallel()
	d := opened(t)
	token := d.invitation(t, access.House)
	var worked atomic.Int32
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if _, err := d.Redeem(t.Context(), token, "owner", chosen, Client{}); err == nil {
				worked.Add(1)
			}
		})
	}
	all.Wait()
	assert.EqualValues(t, 1, worked.Load())
	_, err := d.SignIn(t.Context(), "owner", strings.Replace(chosen, "é", "e\u0301", 1), Client{})
	assert.NoError(t, err, "another keyboard's accent is the same password")

	for range maxSignIns {
		d.Admit(access.House, Client{})
	}
	assert.Len(t, d.Of(access.House, "").Devices, maxSignIns)
}

func TestAFileThatFailsLetsNobodyInAndKeepsNobodyOut(t *testing.T) {
	t.Parallel()
	d := opened(t)
	pass, err := d.Redeem(t.Context(), d.invitation(t, access.House), "owner", chosen, Client{})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(d.path, []byte(`{"signIns":`), 0o600))
	path, d := d.path, New(d.Options)
	require.NoError(t, d.Load(t.Context(), path))
	assert.False(t, d.knows(pass))

	token := d.invitation(t, access.House)
	require.NoError(t, os.RemoveAll(filepath.Dir(path)))
	_, err = d.Redeem(t.Context(), token, "owner", "a password that is not saved", Client{})
	assert.True(t, fault.Is(err, fault.StorageFailed), err)
	pass, err = d.SignIn(t.Context(), "owner", chosen, Client{})
	require.NoError(t, err)
	assert.True(t, d.knows(pass))
	assert.Error(t, d.RevokeAll(access.House, ""))
	assert.False(t, d.knows(pass))
}

func TestGuessesAreBoundedFromOneAddressAndFromMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var counted tries
		guess := func(address, name string) bool {
			return counted.take(limitsOfStranger(address, name)) == nil
		}
		count := func(times int, try func(int) bool) (allowed int) {
			for i := range times {
				if try(i) {
					allowed++
				}
			}
			return allowed
		}
		assert.LessOrEqual(t, count(100, func(i int) bool { return guess(fmt.Sprintf("2001:db8::%x", i), fmt.Sprint(i)) }), byAddress.burst)
		assert.Equal(t, byName.burst, count(100, func(i int) bool { return guess(fmt.Sprintf("198.51.100.%d", i), "bob") }))

		time.Sleep(day)
		random := rand.New(rand.NewPCG(1, 2))
		for range 1000 {
			time.Sleep(time.Duration(random.IntN(10)) * time.Second)
			count(10, func(int) bool { return guess("203.0.113.66", "ann") })
			hers := limitsOfStranger("203.0.113.9", "ann")
			require.NoError(t, counted.take(hers[2:]), "one address never uses up a name's tries")
			counted.giveBack(hers[2:])
		}
	})
}

func FuzzParseHash(f *testing.F) {
	key := strings.Repeat("A", 43)
	for _, seed := range []string{"", "$argon2id$v=19$m=19456,t=2,p=1$c2FsdA$" + key, "$argon2id$v=19$m=4000000000,t=0,p=1$$" + key} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, hash string) {
		if c, _, key, sound := parseHash(hash); sound {
			assert.True(t, c.passes > 0 && c.memory <= 256<<10 && len(key) == keySize)
		}
	})
}
