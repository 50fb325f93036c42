package registry

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/provider/providertest"
)

func TestKeyIsKeptApartFromItsProvider(t *testing.T) {
	f := setUp(t)
	draft := keyed(t, "Acme")
	draft.Key = ` "` + goodKey + "\"\r\n"
	added, err := f.Add(t.Context(), owner, draft, true)
	require.NoError(t, err)
	assert.Equal(t, 2, added.ModelCount)
	assert.Len(t, f.events, 1)
	assert.Equal(t, goodKey, f.keyFor(t, "acme/org/m2"))
	assert.NotContains(t, string(f.store.saved[owner]), goodKey)

	others, err := f.Models(t.Context(), "someone else")
	require.NoError(t, err)
	assert.Equal(t, []provider.Model{}, others)

	require.NoError(t, f.Remove(t.Context(), owner, "Acme"))
	assert.NotContains(t, f.keysOnDisk(), goodKey)
	requireFault(t, fault.NotFound, f.Remove(t.Context(), owner, "Acme"))
}

func TestBadDraftSavesNothing(t *testing.T) {
	f := setUp(t)
	good := keyed(t, "acme")
	_, err := f.Add(t.Context(), owner, good, true)
	require.NoError(t, err)
	records, keys := string(f.store.saved[owner]), f.keysOnDisk()
	for _, c := range []struct {
		draft provider.Draft
		want  fault.Code
	}{
		{provider.Draft{Name: "ACME", URL: good.URL, Key: goodKey}, fault.NameTaken},
		{provider.Draft{Name: "a/b", URL: good.URL}, fault.BadName},
		{provider.Draft{Name: "a\nb", URL: good.URL}, fault.BadName},
		{provider.Draft{Name: "b"}, fault.BadURL},
		{provider.Draft{URL: strings.Replace(good.URL, "//", "//me:pw@", 1)}, fault.BadURL},
		{provider.Draft{URL: good.URL + "/" + goodKey, Key: goodKey}, fault.Invalid},
		{provider.Draft{URL: good.URL, Key: "a\r\nX-Evil: 1"}, fault.Invalid},
		{provider.Draft{URL: good.URL, Kind: "smoke"}, fault.Invalid},
		{provider.Draft{URL: good.URL, Key: "sk-wrong-0123456789"}, fault.BadKey},
		{provider.Draft{Preset: "anthropic"}, fault.KeyNeeded},
	} {
		_, err := f.Add(t.Context(), owner, c.draft, true)
		requireFault(t, c.want, err)
		assert.NotContains(t, err.Error(), "0123456789")
	}
	f.store.full = true
	_, err = f.Add(t.Context(), owner, keyed(t, "other"), true)
	requireFault(t, fault.DiskFull, err)
	assert.Equal(t, records, string(f.store.saved[owner]))
	assert.Equal(t, keys, f.keysOnDisk())
}

func TestUncheckedProviderNeedsNoList(t *testing.T) {
	f := setUp(t)
	_, err := f.Add(t.Context(), owner, provider.Draft{Name: "bare", URL: serve(t, http.NotFoundHandler())}, false)
	require.NoError(t, err)
	model, err := f.Resolve(t.Context(), owner, "bare/any/thing:1")
	require.NoError(t, err)
	assert.Equal(t, "any/thing:1", model.ID)
	for ref, want := range map[string]fault.Code{"": fault.NoModel, "gone/m1": fault.ModelGone, "bare": fault.ModelGone, "bare/": fault.ModelGone} {
		_, err = f.Resolve(t.Context(), owner, ref)
		requireFault(t, want, err)
	}
}

func TestUpdateKeepsTheKeyForItsOwnOriginOnly(t *testing.T) {
	f := setUp(t)
	added, err := f.Add(t.Context(), owner, keyed(t, "acme"), true)
	require.NoError(t, err)
	_, err = f.Update(t.Context(), owner, added.ID, provider.Draft{Name: "work", ExtraModels: []string{"m3"}})
	require.NoError(t, err)
	models, _ := f.Models(t.Context(), owner)
	assert.Equal(t, "work/m3", models[2].Ref)

	_, err = f.Update(t.Context(), owner, added.ID, provider.Draft{URL: keyed(t, "").URL})
	requireFault(t, fault.BadKey, err)
	assert.Equal(t, goodKey, f.keyFor(t, "work/m1"))

	moved, err := f.Update(t.Context(), owner, added.ID, provider.Draft{URL: serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("Authorization"))
		_, _ = io.WriteString(w, `{"data":[]}`)
	}))})
	require.NoError(t, err)
	assert.False(t, moved.HasKey)
	assert.NotContains(t, f.keysOnDisk(), goodKey)
}

func TestRefreshAnnouncesOnlyAChange(t *testing.T) {
	f := setUp(t)
	_, err := f.Add(t.Context(), owner, keyed(t, "acme"), true)
	require.NoError(t, err)
	_, err = f.Refresh(t.Context(), owner, "acme")
	require.NoError(t, err)
	assert.Len(t, f.events, 1)
}

func TestTwentyDiscoveriesAddEachProviderOnce(t *testing.T) {
	f := setUp(t)
	running := providertest.New(t, nil).URL
	rejected := keyed(t, "rejected")
	rejected.Key = "wrong"
	candidates := []provider.Draft{
		keyed(t, "acme"), rejected, {Preset: "lmstudio", URL: running}, {Preset: "lmstudio", URL: running + "/v1/"},
		{Preset: "llama-server", URL: serve(t, http.NotFoundHandler())}, {URL: "not an address"},
	}
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() {
			providers, err := f.Discover(t.Context(), owner, candidates)
			if assert.NoError(t, err) && assert.Len(t, providers, 2) {
				assert.Equal(t, "acme lmstudio", providers[0].Name+" "+providers[1].Name)
			}
		})
	}
	group.Wait()
}

type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) { return nil, errors.New("offline") }

func TestKeyIsDiscoveredOffline(t *testing.T) {
	f := setUp(t)
	f.http.Transport = noNetwork{}
	_, err := f.Discover(t.Context(), owner, []provider.Draft{{Preset: "anthropic", Key: goodKey}, {Preset: "ollama"}})
	require.NoError(t, err)
	models, _ := f.Models(t.Context(), owner)
	require.NotEmpty(t, models)
	assert.Equal(t, goodKey, f.keyFor(t, models[0].Ref))
	alias, err := f.Resolve(t.Context(), owner, "anthropic/claude-haiku-4-5")
	require.NoError(t, err)
	assert.NotNil(t, alias.Price)
}
