package main

import (
	"image"
	"testing"
)

func TestPlacementStaysOnAScreen(t *testing.T) {
	screens := []image.Rectangle{image.Rect(0, 30, 1920, 1080), image.Rect(-1280, 0, 0, 720)}
	for name, c := range map[string]struct{ saved, want placement }{
		"first launch":      {placement{}, placement{410, 175, 1100, 760, false}},
		"unchanged":         {placement{100, 80, 800, 600, true}, placement{100, 80, 800, 600, true}},
		"second screen":     {placement{-900, 20, 800, 600, false}, placement{-900, 20, 800, 600, false}},
		"unplugged screen":  {placement{2500, 100, 800, 600, false}, placement{560, 255, 800, 600, false}},
		"over the edge":     {placement{1800, -200, 800, 600, false}, placement{1120, 30, 800, 600, false}},
		"larger than it is": {placement{-1280, 0, 1400, 900, false}, placement{-1280, 0, 1280, 720, false}},
		"too small":         {placement{100, 80, 10, 10, false}, placement{100, 80, minWidth, minHeight, false}},
	} {
		if got := c.saved.within(screens); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAStoredPlacementIsRead(t *testing.T) {
	got := loadPlacement("../../internal/runtime/testdata/stored/schema-012/window/window.json").last()
	if want := (placement{X: 40, Y: 50, Width: 800, Height: 600, Maximised: true}); got != want {
		t.Errorf("read %+v", got)
	}
}
