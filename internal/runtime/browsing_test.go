package runtime

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/protocol"
	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/browser"
)

func TestBrowserAsksForEachSiteAndNeverOpensParley(t *testing.T) {
	if _, missing := browser.New(browser.Options{}).Tools(access.Account{}); missing != "" {
		t.Skip("no browser is installed")
	}
	var visits atomic.Int32
	shop := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		visits.Add(1)
		fmt.Fprint(out, `<!doctype html><input name=user><input type=password name=secret>`)
	}))
	t.Cleanup(shop.Close)
	w := newWorkshop(t, obedient)
	w.worker.Tools = []string{tool.Browser}
	w.allow("browser_go")
	goTo := func(address string) string { return callOf("browser_go", "url", address) }
	id := w.ask(strings.Join([]string{
		goTo(shop.URL), goTo(shop.URL + "/again"), "browser_read",
		`browser_type {"element":3,"text":"ada"}`, `browser_type {"element":3,"text":"ben"}`, `browser_type {"element":4,"text":"pw"}`, goTo(w.site()),
	}, ";"))
	asked := func() timeline.Effect { return *w.cards()[0].Call.Effect }
	always := protocol.Decision{Allow: true, Always: true}

	assert.Equal(t, shop.URL+"/", asked().Address, "no rule covers a site")
	assert.Zero(t, visits.Load())
	w.decide(always)
	assert.Equal(t, `type: field "user"`, asked().Action)
	w.decide(always)
	assert.Equal(t, `type: password "secret"`, asked().Action)
	w.decide(protocol.Decision{Allow: true})
	assert.Equal(t, w.site()+"/", asked().Address)
	assert.Contains(t, lastItem(w.decide(protocol.Decision{Allow: true})).Text, "is Parley itself")
	require.Len(t, must(w.Approvals.Grants(protocol.ID{ID: id}))(t), 2)

	page := w.page(w.say(protocol.Send{Conversation: id, Text: "browser_screenshot"}))
	assert.True(t, slices.ContainsFunc(page.Items, func(item timeline.Item) bool { return len(item.Files) == 1 && item.Files[0].MIME == "image/jpeg" }))
}
