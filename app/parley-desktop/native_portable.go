//go:build !(linux && desktop)

package main

import (
	"context"
	"image"
	"math"
	"runtime"

	wails "github.com/wailsapp/wails/v2/pkg/runtime"
)

const placedWhileHidden = true

// stayOnPage stands in for a navigation policy, which Wails offers on neither macOS nor Windows.
const stayOnPage = `
for (const type of ["click", "auxclick"])
  addEventListener(type, (event) => event.target.closest?.("a") && event.preventDefault());
for (const type of ["dragover", "drop"])
  addEventListener(type, (event) =>
    event.dataTransfer.types.some((type) => type === "Files" || type === "text/uri-list") && event.preventDefault());
window.navigation?.addEventListener("navigate", (event) =>
  event.destination.sameDocument || event.navigationType === "reload" || event.preventDefault());`

// native is what differs between systems. On macOS and Windows, Wails' own calls serve.
type native struct{}

func (*native) prepare(*Window) error { return nil }

// started places the window on the screen that it opened on, the only one whose place Wails tells.
func (*native) started(ctx context.Context, window *Window) {
	if window.form.floats {
		wails.WindowCenter(ctx)
		wails.WindowShow(ctx)
		return
	}
	saved := window.placement.last()
	// Wails sets a position from the screen's corner, but on Windows reads it from the desktop's.
	wails.WindowSetPosition(ctx, 0, 0)
	left, top := wails.WindowGetPosition(ctx)
	x, y := saved.X-left, saved.Y-top

	screens, scale := currentScreen(ctx)
	saved.X, saved.Y = scaled(x, 1/scale), scaled(y, 1/scale)
	fitted := saved.within(screens)
	if fitted.X != saved.X || fitted.Y != saved.Y {
		x, y = scaled(fitted.X, scale), scaled(fitted.Y, scale)
	}
	wails.WindowSetSize(ctx, fitted.Width, fitted.Height)
	wails.WindowSetPosition(ctx, x, y)
	wails.WindowShow(ctx)
	if fitted.Maximised {
		wails.WindowMaximise(ctx)
	}
}

// currentScreen also returns the units of position in a unit of size, which differ on Windows.
func currentScreen(ctx context.Context) (current []image.Rectangle, scale float64) {
	scale = 1
	screens, _ := wails.ScreenGetAll(ctx)
	for _, screen := range screens {
		if screen.IsCurrent && screen.Size.Width > 0 {
			current = []image.Rectangle{image.Rect(0, 0, screen.Size.Width, screen.Size.Height)}
			if runtime.GOOS == "windows" {
				scale = float64(screen.PhysicalSize.Width) / float64(screen.Size.Width)
			}
		}
	}
	return current, scale
}

func scaled(n int, factor float64) int { return int(math.Round(float64(n) * factor)) }

func (*native) loaded(ctx context.Context) { wails.WindowExecJS(ctx, stayOnPage) }

func (*native) followTheme() {}

func (*native) raise(ctx context.Context) {
	if runtime.GOOS == "darwin" {
		// Closing hid the program there, not the window.
		wails.Show(ctx)
	}
	if wails.WindowIsMinimised(ctx) {
		wails.WindowUnminimise(ctx)
	}
	wails.WindowShow(ctx)
}

// clipboard has nothing to add, since these webviews give the page what is pasted.
func (*native) clipboard() (paths []string, picture []byte) { return nil, nil }
