package browser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"parley/internal/clip"
)

const (
	callPatience = 45 * time.Second
	idleLife     = 30 * time.Minute
	mostNotes    = 8
)

//go:embed quiet_gen.js
var quietScript string

// tab is a conversation's, which has at most two: one apart, for private sites, and one in the profile.
type tab struct {
	chrome       *chrome
	conversation string
	apart        bool
	life         context.Context
	close        func()
	session      *chromedp.Target
	// turn is held by the one call that works in the tab.
	turn chan struct{}
	idle *time.Timer

	mu    sync.Mutex
	state state
}

// state is what calls and events share.
type state struct {
	// sites are those that the user has said yes to.
	sites []string
	// behind is set while the conversation works in its other tab.
	behind   bool
	numbered int
	// notes tell the model what happened beside the page, and unreachable why a connection last failed.
	notes       []string
	unreachable error
	// windows are those that the page opened, and popup an address that one of them was to show.
	windows    []target.ID
	popup      string
	confirming bool
	loading    bool
	fetching   map[network.RequestID]bool
}

// openTab calls closed when the tab has gone, for whatever reason.
func (c *chrome) openTab(ctx context.Context, conversation string, apart bool, closed func()) (*tab, error) {
	parent, cancel := context.WithCancel(c.life)
	defer context.AfterFunc(ctx, cancel)()
	t := &tab{chrome: c, conversation: conversation, apart: apart, close: cancel, turn: make(chan struct{}, 1)}
	t.state.fetching = map[network.RequestID]bool{}
	var options []chromedp.ContextOption
	if apart {
		own, err := t.ownContext(parent)
		if err != nil {
			cancel()
			return nil, fmt.Errorf("the browser opened no tab; try again: %w", err)
		}
		options = append(options, own)
	}
	t.life, _ = chromedp.NewContext(parent, options...)
	t.idle = time.AfterFunc(idleLife, cancel)
	context.AfterFunc(t.life, func() {
		t.idle.Stop()
		t.closeWindows()
		closed()
	})
	if err := t.setUp(ctx); err != nil {
		cancel()
		return nil, fmt.Errorf("the browser opened no tab; try again: %w", err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tabs = append(c.tabs, t)
	return t, nil
}

func (t *tab) setUp(ctx context.Context) error {
	if err := chromedp.Do(t.life); err != nil {
		return err
	}
	t.session = chromedp.FromContext(t.life).Target
	detached, err := chromedp.Detached(t.life)
	if err != nil {
		return err
	}
	go func() {
		defer t.close()
		select {
		case <-detached:
		case <-t.life.Done():
		}
	}()
	return errors.Join(
		chromedp.Listen(t.life, t.heard),
		t.refuseDownloads(ctx),
		send(ctx, t.chrome.session, target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: true}),
		send(ctx, t.session, fetch.Enable, fetch.EnableParams{HandleAuthRequests: new(true), Patterns: []*fetch.RequestPattern{
			{URLPattern: "*"}, {ResourceType: network.ResourceTypeDocument, RequestStage: fetch.RequestStageResponse},
		}}),
		// A service worker would answer for its site with no request to hold back.
		send(ctx, t.session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true}),
		send(ctx, t.session, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}),
		send(ctx, t.session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: quietScript}),
		send(ctx, t.session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
		send(ctx, t.session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: 1}),
	)
}

// heard takes the tab's events, and must not wait.
func (t *tab) heard(event any) {
	switch e := event.(type) {
	case *fetch.EventRequestPaused:
		go t.screen(e)
	case *fetch.EventAuthRequired:
		refusal := fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: &fetch.AuthChallengeResponse{Response: "CancelAuth"}}
		go func() { _ = send(t.life, t.session, fetch.ContinueWithAuth, refusal) }()
	case *page.EventJavascriptDialogOpening:
		go t.answer(e)
	case *page.EventFileChooserOpened:
		t.note("The page asked for a file. Files cannot be uploaded.")
	case *inspector.EventTargetCrashed:
		t.close()
	case *page.EventFrameStartedLoading:
		t.change(func(s *state) { s.loading = s.loading || e.FrameID == t.frame() })
	case *page.EventFrameStoppedLoading:
		t.change(func(s *state) { s.loading = s.loading && e.FrameID != t.frame() })
	case *network.EventRequestWillBeSent:
		if e.Type == network.ResourceTypeXHR || e.Type == network.ResourceTypeFetch {
			t.change(func(s *state) { s.fetching[e.RequestID] = true })
		}
	case *network.EventLoadingFinished:
		t.change(func(s *state) { delete(s.fetching, e.RequestID) })
	case *network.EventLoadingFailed:
		t.change(func(s *state) { delete(s.fetching, e.RequestID) })
	}
}

func (t *tab) answer(dialog *page.EventJavascriptDialogOpening) {
	accept := dialog.Type == page.DialogTypeBeforeunload || dialog.Type == page.DialogTypeConfirm && t.now().confirming
	if message := clip.Marked(dialog.Message, 500); dialog.Type == page.DialogTypeConfirm && !accept {
		t.note("The page asked %q, and was told Cancel. To say OK, click again with confirm.", message)
	} else if dialog.Type != page.DialogTypeBeforeunload {
		t.note("The page showed a dialog, now closed: %q", message)
	}
	_ = send(t.life, t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept})
}

// use gives work the tab to itself, for a limited time.
func (t *tab) use(ctx context.Context, work func(context.Context) error) error {
	select {
	case t.turn <- struct{}{}:
		defer func() { <-t.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	t.idle.Reset(idleLife)
	limited, cancel := context.WithTimeout(ctx, callPatience)
	defer cancel()
	defer context.AfterFunc(t.life, cancel)()
	err := work(limited)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		stopping, cancel := context.WithTimeout(t.life, time.Second)
		defer cancel()
		_ = send(stopping, t.session, page.StopLoading, cdp.Empty{})
		return ctx.Err()
	case t.life.Err() != nil || errors.Is(err, chromedp.ErrTargetDetached) || errors.Is(err, context.Canceled):
		t.close()
		return errNoPage
	case limited.Err() != nil:
		t.close()
		return fmt.Errorf("the page did not answer within %v, so its tab was closed; what was clicked or typed may have taken effect", callPatience)
	}
	return err
}

func (t *tab) closeWindows() {
	for _, window := range t.now().windows {
		_ = send(t.chrome.life, t.chrome.session, target.CloseTarget, target.CloseTargetParams{TargetID: window})
	}
}

func (t *tab) frame() cdp.FrameID { return cdp.FrameID(t.session.TargetID) }

func (t *tab) change(change func(*state)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.state)
}

func (t *tab) now() (now state) {
	t.change(func(s *state) { now = *s })
	return now
}

func (t *tab) approves(e endpoint) bool { return slices.Contains(t.now().sites, e.site()) }

// note keeps the latest few.
func (t *tab) note(format string, values ...any) {
	note := fmt.Sprintf(format, values...)
	t.change(func(s *state) {
		if !slices.Contains(s.notes, note) {
			s.notes = append(s.notes[max(0, len(s.notes)+1-mostNotes):], note)
		}
	})
}

// takeNotes returns them as lines.
func (t *tab) takeNotes() (lines string) {
	t.change(func(s *state) {
		for _, note := range s.notes {
			lines += note + "\n"
		}
		s.notes = nil
	})
	return lines
}
