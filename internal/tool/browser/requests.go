package browser

import (
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"parley/internal/clip"
	"parley/internal/protocol"
)

// heard takes the browser's events, and must not wait.
func (c *chrome) heard(event any) {
	switch e := event.(type) {
	case *fetch.EventRequestPaused:
		go c.screenPopup(e)
	case *target.EventTargetCreated:
		if t := c.opener(e.TargetInfo); t != nil {
			t.change(func(s *state) { s.windows = append(s.windows, e.TargetInfo.TargetID) })
		}
	}
}

// opener returns the tab whose page opened a window, or nil.
func (c *chrome) opener(window *target.Info) *tab {
	return c.tab(func(t *tab) bool {
		return window.Type == "page" && (window.OpenerID == t.session.TargetID || slices.Contains(t.now().windows, window.OpenerID))
	})
}

// screenPopup loads nothing in a window that a conversation's page opened. Tabs that the user opens are left alone.
func (c *chrome) screenPopup(e *fetch.EventRequestPaused) {
	var t *tab
	window, err := cdp.Call(c.life, c.session, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: target.ID(e.FrameID)})
	if err == nil {
		t = c.opener(window.TargetInfo)
	} else { // a frame, or a window that has just closed
		t = c.tab(func(t *tab) bool { return slices.Contains(t.now().windows, target.ID(e.FrameID)) })
	}
	if t == nil {
		_ = send(c.life, c.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	address := e.Request.URL + e.Request.URLFragment
	if to, err := endpointOf(address); err == nil && t.approves(to) && e.Request.Method == http.MethodGet {
		t.change(func(s *state) { s.popup = address })
	} else {
		t.note("A new window for %s was not opened. To go there, use browser_go.", clip.Marked(address, longestAddress))
	}
	_ = send(c.life, c.session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
	_ = send(c.life, c.session, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(e.FrameID)})
}

// screen lets one of the tab's requests go on, or ends it in the way that leaves the present page in place.
func (t *tab) screen(e *fetch.EventRequestPaused) {
	if t.admits(e) {
		_ = send(t.life, t.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
	} else {
		_ = send(t.life, t.session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
	}
}

func (t *tab) admits(e *fetch.EventRequestPaused) bool {
	to, err := endpointOf(e.Request.URL)
	document := e.ResourceType == network.ResourceTypeDocument
	switch {
	case slices.ContainsFunc(e.ResponseHeaders, func(h *fetch.HeaderEntry) bool { return strings.EqualFold(h.Name, protocol.OwnPageHeader) }):
		t.note("%s is Parley itself, whose pages are never opened.", to.site())
	case err != nil:
		t.note("%s was not loaded: %v.", clip.Marked(e.Request.URL, 200), err)
	case t.approves(to):
		if e.FrameID == t.frame() && e.ResponseStatusCode >= http.StatusBadRequest {
			t.note("The site answered with status %d.", e.ResponseStatusCode)
		}
		return true
	case document && e.FrameID == t.frame():
		t.note("The page leads to %s, on another site, so it was not loaded. To go there, use browser_go.", clip.Marked(e.Request.URL+e.Request.URLFragment, longestAddress))
	case t.apart != t.chrome.keptApart(to) && (document || t.chrome.network.KnownPrivate(to.host, to.port)):
		t.note("A frame or request for %s was blocked, since private sites are kept apart from all others. The user can lift that by listing the private ones among the allowed hosts in Settings → Tools.", to.site())
	case document:
		t.note("A frame from %s was left empty. It loads once that site has been opened with browser_go.", to.site())
	case t.chrome.network.KnownPrivate(to.host, to.port):
		t.note("A request to the private address %s was blocked. It goes through once that site has been opened with browser_go.", to.site())
	default:
		return true
	}
	return false
}
