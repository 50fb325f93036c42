package browser

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"parley/internal/clip"
)

const (
	// A page is read in parts, of so many characters.
	partSize, mostParts = 16_000, 25
	// The tools wait this long for a page to load and for its scripts' requests, and then go on with what there is.
	loadPatience, fetchPatience = 10 * time.Second, 3 * time.Second
	quietSpell                  = 150 * time.Millisecond
)

// pageScript is frontend/standalone/page, bundled.
//
//go:embed page_gen.js
var pageScript string

// element is what a card is about. Document tells one load of a page from the next.
type element struct {
	Document string `json:"document"`
	Address  string `json:"address"`
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	LeadsTo  string `json:"leadsTo"`
}

// question and answer are what pageScript takes and gives.
type question struct {
	request
	Approved element `json:"approved"`
	Token    string  `json:"token"`
	Numbered int     `json:"numbered"`
	Limit    int     `json:"limit"`
}

type answer struct {
	Problem, Address, Title, Text string
	More                          bool
	Numbered                      int
	Element                       element
	X, Y                          float64
}

// ask runs a verb of pageScript. It gives nothing of a page whose site has not been approved.
func (t *tab) ask(ctx context.Context, verb string, q question) (a answer, _ error) {
	q.Token, q.Numbered = rand.Text(), t.now().numbered
	encoded, err := json.Marshal(q)
	if err != nil {
		return a, err
	}
	errBusy := errors.New("the page could not be read, perhaps because it was changing; try browser_read again")
	world, err := cdp.Call(ctx, t.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: t.frame(), WorldName: "parley"})
	if err != nil {
		return a, errors.Join(errBusy, err)
	}
	function := "(verb, question) => {\n" + pageScript + "\nreturn parley.answer(verb, question);\n}"
	result, err := cdp.Call(ctx, t.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: function, ExecutionContextID: world.ExecutionContextID, ReturnByValue: new(true),
		Arguments: []*runtime.CallArgument{{Value: []byte(`"` + verb + `"`)}, {Value: encoded}},
	})
	if err != nil || result.ExceptionDetails != nil {
		return a, errors.Join(errBusy, err)
	} else if err := json.Unmarshal(result.Result.Value, &a); err != nil {
		return a, err
	} else if a.Problem != "" {
		return a, errors.New(a.Problem)
	}
	t.change(func(s *state) { s.numbered = max(s.numbered, a.Numbered) })
	if at, err := endpointOf(a.Address); err != nil || !t.approves(at) {
		return answer{}, errors.New(t.takeNotes() + "the tab shows no page of an approved site; open one with browser_go")
	}
	return a, nil
}

// read returns one part of the page, from 1, under the notes that have gathered.
func (t *tab) read(ctx context.Context, part int) (string, error) {
	a, err := t.ask(ctx, "read", question{Limit: partSize * mostParts})
	if err != nil {
		return "", err
	}
	parts := split(a.Text)
	if part > len(parts) {
		return "", fmt.Errorf("the page ends with part %d", len(parts))
	}
	text := t.takeNotes() + a.heading() + "\n\n" + parts[part-1]
	if part < len(parts) {
		text += fmt.Sprintf("\n\n(Part %d of %d. For the next, call browser_read with part %d.)", part, len(parts), part+1)
	} else if a.More {
		text += "\n\n(The page goes on, past the limit of what is read.)"
	}
	return text, nil
}

func (a answer) heading() string {
	return fmt.Sprintf("Page %q at %s", a.Title, clip.Marked(a.Address, 2000))
}

// split ends each part with a whole line where it can.
func split(text string) (parts []string) {
	rest := []rune(text)
	for len(rest) > partSize {
		end := partSize
		for at := partSize; at > partSize/2; at-- {
			if rest[at-1] == '\n' {
				end = at
				break
			}
		}
		parts, rest = append(parts, string(rest[:end])), rest[end:]
	}
	return append(parts, string(rest))
}

func (t *tab) navigate(ctx context.Context, address string) error {
	t.change(func(s *state) { s.unreachable = nil })
	result, err := cdp.Call(ctx, t.session, page.Navigate, page.NavigateParams{URL: address})
	if err != nil || result.ErrorText == "" {
		return err
	}
	notes, cause := t.takeNotes(), t.now().unreachable
	switch {
	case result.IsDownload:
		return errors.New("the address is a file to download, and nothing is downloaded; read_page reads text and pictures")
	case cause != nil && strings.Contains(result.ErrorText, "SOCKS"):
		return fmt.Errorf("the site was not reached: %w", cause)
	case strings.Contains(result.ErrorText, "ERR_CERT_"):
		return fmt.Errorf("the browser does not trust the site's certificate (%s), so nothing was loaded; "+
			"the user can renew it or add it to those that their browser trusts", result.ErrorText)
	case notes != "":
		return errors.New(strings.TrimSpace(notes))
	}
	return fmt.Errorf("the page did not load (%s); check the address", result.ErrorText)
}

// act does something, waits for the page to come to rest, and reads it.
func (t *tab) act(ctx context.Context, action func() error) (string, error) {
	t.change(func(s *state) { s.popup = ""; clear(s.fetching) })
	if err := action(); err != nil {
		return "", err
	}
	t.settle(ctx)
	t.closeWindows()
	var err error
	if popup := t.now().popup; popup != "" {
		err = t.navigate(ctx, popup)
		t.settle(ctx)
	}
	var text string
	if err == nil {
		text, err = t.read(ctx, 1)
	}
	if err != nil && ctx.Err() == nil { // which must not read as if nothing had been done
		return "That was done, but then: " + err.Error(), nil
	}
	return text, err
}

func (t *tab) settle(ctx context.Context) {
	began := time.Now()
	for busyAt := began; ctx.Err() == nil && time.Since(busyAt) < quietSpell && time.Since(began) < loadPatience; time.Sleep(quietSpell / 10) {
		t.change(func(s *state) {
			if s.loading || len(s.fetching) > 0 && time.Since(began) < fetchPatience {
				busyAt = time.Now()
			}
		})
	}
}

func (t *tab) click(ctx context.Context, q question) error {
	var at answer
	mouse := func(kind input.DispatchMouseEventType, button input.MouseButton) error {
		return send(ctx, t.session, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: 1})
	}
	at, err := t.ask(ctx, "aim", q)
	if err != nil {
		return err
	} else if err := mouse("mouseMoved", "none"); err != nil {
		return err
	}
	// The pointer's arrival may have changed the page.
	if at, err = t.ask(ctx, "aim", q); err != nil {
		return err
	}
	return errors.Join(mouse("mousePressed", "left"), mouse("mouseReleased", "left"))
}

func (t *tab) enter(ctx context.Context, q question) error {
	if _, err := t.ask(ctx, "type", q); err != nil || !q.Submit {
		return err
	} else if _, err := t.ask(ctx, "focused", q); err != nil {
		return fmt.Errorf("the text was typed, but Enter was not pressed: %w", err)
	}
	down := input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Code: "Enter", WindowsVirtualKeyCode: 13, Text: "\r"}
	up := down
	up.Type, up.Text = "keyUp", ""
	return errors.Join(send(ctx, t.session, input.DispatchKeyEvent, down), send(ctx, t.session, input.DispatchKeyEvent, up))
}

func (t *tab) photograph(ctx context.Context) ([]byte, error) {
	picture, err := cdp.Call(ctx, t.session, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: "jpeg", Quality: new(int64(85))})
	return picture.Data, err
}
