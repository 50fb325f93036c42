//go:build linux && windowtest

package windowtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"parley/internal/windowtest"
)

func (p *parley) placementFile() string { return filepath.Join(p.Paths().State, "window.json") }

func (p *parley) place(window *windowtest.Window, at windowtest.Bounds) windowtest.Bounds {
	p.t.Helper()
	must(p.t, window.Place(at))
	p.eventually("the place to be saved", fileHolds(p.placementFile(),
		fmt.Sprintf(`"x":%d,"y":%d,"width":%d,"height":%d`, at.X, at.Y, at.Width, at.Height)))
	return window.Bounds()
}

func expectBounds(t *testing.T, window *windowtest.Window, want windowtest.Bounds) {
	t.Helper()
	if windowtest.Eventually("the bounds", func() bool { return window.Bounds() == want }) != nil {
		t.Fatalf("the window is at %+v, want %+v", window.Bounds(), want)
	}
}

func TestPlaceIsRememberedWithoutDrift(t *testing.T) {
	p := setUp(t, "")
	window := p.open()
	p.place(window, windowtest.Bounds{X: 40, Y: 50, Width: 800, Height: 600})
	// A move alone, which the page cannot notice.
	want := p.place(window, windowtest.Bounds{X: 130, Y: 90, Width: 800, Height: 600})
	window.Kill()
	for range 2 {
		window = p.open()
		expectBounds(t, window, want)
		must(t, window.Close())
	}
}

func TestMaximisedWindowRemembersWhereItWas(t *testing.T) {
	p := setUp(t, "")
	window := p.open()
	want := p.place(window, windowtest.Bounds{X: 130, Y: 90, Width: 800, Height: 600})
	must(t, window.ToggleMaximised())
	p.eventually("the state to be saved", fileHolds(p.placementFile(), `"maximised":true`))
	must(t, window.Close())

	window = p.open()
	p.eventually("a maximised window", func() bool { return window.Bounds().Width == windowtest.ScreenWidth })
	must(t, window.ToggleMaximised())
	expectBounds(t, window, want)
}

func TestWindowNeverOpensOffScreen(t *testing.T) {
	p := setUp(t, "")
	must(t, os.WriteFile(p.placementFile(), []byte(`{"x":5000,"y":-3000,"width":900,"height":700}`), 0o600))
	b := p.open().Bounds()
	if b.X < 0 || b.Y < 0 || b.Width != 900 || b.X+b.Width > windowtest.ScreenWidth || b.Y+b.Height > windowtest.ScreenHeight {
		t.Errorf("the window is at %+v", b)
	}
}
