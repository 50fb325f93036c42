package registry

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/provider"
)

func TestNamedKeyPaysUntilItIsGone(t *testing.T) {
	const teamKey = "sk-good-team-0123456789"
	f, ctx := setUp(t), t.Context()
	p, err := f.Add(ctx, owner, provider.Draft{Name: "a", Key: goodKey, URL: serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.Header.Get("Authorization"), "good") {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, `{"data":[{"id":"m1"}]}`)
	}))}, true)
	require.NoError(t, err)
	model, err := f.Resolve(ctx, owner, "a/m1")
	require.NoError(t, err)
	team := map[string]string{p.ID: "team"}

	_, err = f.SetKey(ctx, owner, access.Account{ID: access.House, Admin: true}, p.ID, "team", "sk-bad")
	requireFault(t, fault.BadKey, err)
	for _, forget := range []func() error{
		func() error {
			_, err := f.SetKey(ctx, owner, access.Account{ID: access.House, Admin: true}, p.ID, "team", "")
			return err
		},
		func() error { _, err := f.Update(ctx, owner, p.ID, keyed(t, "a")); return err },
	} {
		_, err = f.SetKey(ctx, owner, access.Account{ID: access.House, Admin: true}, p.ID, "team", teamKey)
		require.NoError(t, err)
		_, err = f.Refresh(ctx, owner, p.ID)
		require.NoError(t, err)
		_, err = f.Update(ctx, owner, p.ID, provider.Draft{})
		require.NoError(t, err)
		endpoint, err := f.EndpointWith(ctx, owner, model, team)
		require.NoError(t, err)
		assert.Equal(t, teamKey, endpoint.Key)
		assert.Equal(t, goodKey, f.keyFor(t, "a/m1"))

		require.NoError(t, forget())
		_, err = f.EndpointWith(ctx, owner, model, team)
		requireFault(t, fault.KeyNeeded, err)
		assert.NotContains(t, f.keysOnDisk(), teamKey)
	}
	_, err = f.SetKey(ctx, owner, access.Account{ID: access.House, Admin: true}, p.ID, "team", goodKey)
	require.NoError(t, err)
	require.NoError(t, f.Remove(ctx, owner, p.ID))
	assert.NotContains(t, f.keysOnDisk(), goodKey)
}

func TestModelIDAloneNeedsOneProvider(t *testing.T) {
	f := setUp(t)
	_, err := f.Add(t.Context(), owner, keyed(t, "a"), true)
	require.NoError(t, err)
	model, err := f.Resolve(t.Context(), owner, "m1")
	require.NoError(t, err)
	assert.Equal(t, "a/m1", model.Ref)

	_, err = f.Add(t.Context(), owner, keyed(t, "b"), true)
	require.NoError(t, err)
	_, err = f.Resolve(t.Context(), owner, "m1")
	assert.ErrorContains(t, err, "a/m1, b/m1")
}

func TestRejectedKeyIsNamedUntilOneWorks(t *testing.T) {
	f := setUp(t)
	good := keyed(t, "acme")
	bad := good
	bad.Key = "sk-bad"
	_, err := f.Discover(t.Context(), owner, []provider.Draft{bad})
	require.NoError(t, err)
	assert.Equal(t, []string{"acme"}, f.Rejected(owner))
	_, err = f.Resolve(t.Context(), owner, "")
	requireFault(t, fault.NoModel, err)
	assert.ErrorContains(t, err, "acme was rejected")

	_, err = f.Discover(t.Context(), owner, []provider.Draft{good})
	require.NoError(t, err)
	assert.Empty(t, f.Rejected(owner))
}
