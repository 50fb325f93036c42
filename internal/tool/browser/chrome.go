package browser

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"parley/internal/child"
	"parley/internal/provider"
	"parley/internal/tool/builtin"
)

const (
	width, height = 1280, 800
	closePatience = 5 * time.Second
	// Chrome would otherwise reach loopback without the relay.
	noBypass = "<-loopback>"
	// These features send requests of their own, even with background networking off.
	callingHome = "NetworkTimeServiceQuerying,OptimizationHints,AutofillServerCommunication"
	// nowhere is for the services that have no switch. Chrome refuses its port, and dials nothing.
	nowhere = "https://127.0.0.1:1/"
	// A new profile loads no page ahead of a click, fills in nothing by itself, and asks for no dictionary or suggestions.
	preferences = `{"net":{"network_prediction_options":2},"credentials_enable_service":false,
"browser":{"enable_spellchecking":false},"spellcheck":{"dictionaries":[],"dictionary":""},"search":{"suggest_enabled":false},
"alternate_error_pages":{"enabled":false},"signin":{"allowed":false,"allowed_on_next_startup":false},
"autofill":{"profile_enabled":false,"credit_card_enabled":false},"webrtc":{"ip_handling_policy":"disable_non_proxied_udp"}}`
)

// chrome is one running browser.
type chrome struct {
	life    context.Context
	end     func()
	closing sync.Once
	session *chromedp.Browser
	network builtin.Kit

	mu   sync.Mutex
	tabs []*tab
}

func start(ctx context.Context, profile string, guarded builtin.Kit) (_ *chrome, err error) {
	program := installed()
	if program == "" {
		return nil, errors.New("no Chrome, Chromium or Edge was found; ask the user to install one")
	} else if err := prepare(profile); err != nil {
		return nil, fmt.Errorf("make the browser's profile: %w", err)
	}
	c := &chrome{network: guarded}
	root, cancel := context.WithCancel(context.Background())
	defer context.AfterFunc(ctx, cancel)()
	gate, err := openGate(root, c.dialShared)
	if err != nil {
		cancel()
		return nil, err
	}
	allocator, wait := chromedp.NewExecAllocator(root, launchOptions(program, profile, gate)...)
	c.end = func() { cancel(); wait() }
	// Its logs are of events that a newer browser sends, and may hold a page's text.
	c.life, _ = chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	if err = chromedp.ListenBrowser(c.life, c.heard); err == nil {
		c.session = chromedp.FromContext(c.life).Browser
		err = errors.Join(
			send(ctx, c.session, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "deny"}),
			send(ctx, c.session, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}}),
		)
	}
	if err != nil {
		c.end()
		return nil, fmt.Errorf("%s did not start; the user can close any window of it that Parley opened, or name another browser in %s: %w", program, programVariable, err)
	}
	return c, nil
}

func prepare(profile string) error {
	file := filepath.Join(profile, "Default", "Preferences")
	if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return os.WriteFile(file, []byte(preferences), 0o600)
}

// launchOptions leave out chromedp's defaults, some of which weaken the browser. It speaks over a pipe, and drops the sandbox for root only.
func launchOptions(program, profile, gate string) []chromedp.ExecAllocatorOption {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.UserDataDir(profile), chromedp.WindowSize(width, height+140),
		chromedp.NoInheritEnv, chromedp.Env(append(provider.WithoutKeys(os.Environ()), child.Marker+"=1")...),
		chromedp.ProxyServer(gate), chromedp.Flag("proxy-bypass-list", noBypass),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("disable-features", "Translate,Prerender2,MediaRouter,HttpsUpgrades,"+callingHome),
		chromedp.Flag("component-updater", "url-source="+nowhere), chromedp.Flag("gcm-checkin-url", nowhere), chromedp.Flag("gaia-url", nowhere),
		// A keyring's prompt would hold up every page.
		chromedp.Flag("password-store", "basic"),
	}
	for _, name := range []string{
		"no-first-run", "no-default-browser-check", "no-startup-window", "enable-automation", "use-mock-keychain", "deny-permission-prompts",
		"disable-background-networking", "disable-component-update", "disable-default-apps", "disable-extensions", "disable-sync", "disable-quic",
		"disable-backgrounding-occluded-windows", "disable-renderer-backgrounding", "hide-crash-restore-bubble",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	if !hasDisplay() {
		options = append(options, chromedp.Headless)
	}
	return options
}

func (c *chrome) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, closePatience)
	defer cancel()
	return c.life.Err() == nil && send(ctx, c.session, browser.GetVersion, cdp.Empty{}) == nil
}

// close lets the browser save its cookies first.
func (c *chrome) close() {
	c.closing.Do(func() {
		ctx, cancel := context.WithTimeout(c.life, closePatience)
		defer cancel()
		if ctx.Err() == nil {
			_ = chromedp.Cancel(ctx)
		}
		c.end()
	})
}

func (c *chrome) openTabs() []*tab {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tabs = slices.DeleteFunc(c.tabs, func(t *tab) bool { return t.life.Err() != nil })
	return slices.Clone(c.tabs)
}

// tab returns the first open one that matches, or nil.
func (c *chrome) tab(matches func(*tab) bool) *tab {
	tabs := c.openTabs()
	if at := slices.IndexFunc(tabs, matches); at >= 0 {
		return tabs[at]
	}
	return nil
}

// dial reaches a private endpoint only if one of the tabs that may be asking has it approved.
func (c *chrome) dial(ctx context.Context, e endpoint, asking []*tab) (net.Conn, error) {
	approving := slices.DeleteFunc(asking, func(t *tab) bool { return !t.approves(e) })
	conn, err := c.network.Dial(ctx, e.host, e.port, len(approving) > 0)
	if err != nil {
		for _, t := range approving {
			t.change(func(s *state) { s.unreachable = err })
		}
	}
	return conn, err
}

// send runs a command whose result is of no use.
func send[P, R any](ctx context.Context, session cdp.Session, command cdp.Command[P, R], params P) error {
	_, err := cdp.Call(ctx, session, command, params)
	return err
}
