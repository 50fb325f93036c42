//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"parley/internal/attachment/worker"
	"parley/internal/windowtest"
)

const vips = "`vips thumbnail`"

// thumbnailReference ties a thumbnail to its picture in a HEIF file.
const thumbnailReference = "thmb"

func measurePhotos(l *lab) (rows []row, err error) {
	photos := realFiles(".heic")
	if len(photos) == 0 {
		return nil, nil
	}
	parley, err := l.parleyApp(false)
	desktop, desktopErr := l.desktop()
	if err := errors.Join(err, desktopErr); err != nil {
		return nil, err
	}
	window, err := parley.open(desktop)
	if err != nil {
		return nil, err
	}
	dropper := dropper{l, parley, desktop, window}
	for _, photo := range photos {
		all, err := interleave(1, 5,
			parley.timeCommand("vips", "thumbnail", photo, "vips.jpg[Q=85]", "2048", "--import-profile", "srgb", "--export-profile", "srgb"),
			parley.timeCommand(l.parleyCommand(), "convert", photo, "system.jpg"),
			parley.timeCommand("env", worker.EmbeddedVariable+"=1", l.parleyCommand(), "convert", photo, "embedded.jpg"),
			func() (reading, error) { return dropper.drop(photo, 1) })
		likeness, likenessErr := parley.likeness("vips.jpg", "system.jpg", "embedded.jpg")
		data, readErr := os.ReadFile(photo)
		if err := errors.Join(err, likenessErr, readErr); err != nil {
			return nil, err
		}
		baseline := all[0].of("time")
		preview := row{"from its drop to its preview", "ms", all[3].of("preview"), vips, baseline, oneIn(4)}
		if !bytes.Contains(data, []byte(thumbnailReference)) {
			preview = row{"from its drop to its preview, though it holds no thumbnail", "ms", preview.parley, vips, baseline, target{}}
		}
		rows = append(rows,
			row{filepath.Base(photo) + " to JPEG", "ms", all[1].of("time"), vips, baseline, times(1)},
			row{"with the embedded decoder", "ms", all[2].of("time"), vips, baseline, times(4)},
			preview,
			row{"either picture against vips's, the worse", "dB", figure{likeness}, "", nil, atLeast(42, "dB")})
	}
	ten, err := interleave(0, 5, func() (reading, error) { return dropper.drop(photos[0], 10) })
	if err != nil {
		return nil, err
	}
	return append(rows, row{"the longest frame while ten photos are attached", "ms", ten[0].of("frame"), "", nil, atMost(50, "ms")}), nil
}

// likeness returns the lowest peak signal-to-noise ratio against the reference, at 256 pixels.
func (a *app) likeness(reference string, others ...string) (lowest float64, err error) {
	reduced := func(name string) (image.Image, error) {
		if _, err := a.Output("vips", "thumbnail", name, "small.png", "256"); err != nil {
			return nil, err
		}
		file, err := os.Open(filepath.Join(a.WorkDir(), "small.png"))
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return png.Decode(file)
	}
	want, err := reduced(reference)
	lowest = math.Inf(1)
	for _, name := range others {
		got, gotErr := reduced(name)
		if err := errors.Join(err, gotErr); err != nil {
			return 0, err
		} else if got.Bounds() != want.Bounds() {
			return 0, fmt.Errorf("%s is %v, and vips's %v", name, got.Bounds(), want.Bounds())
		}
		lowest = min(lowest, signalToNoise(want, got))
	}
	return lowest, nil
}

func signalToNoise(want, got image.Image) float64 {
	size, squares := want.Bounds().Size(), 0.0
	for i := range size.X * size.Y {
		r, g, b, _ := want.At(i%size.X, i/size.X).RGBA()
		r2, g2, b2, _ := got.At(i%size.X, i/size.X).RGBA()
		for _, pair := range [][2]uint32{{r, r2}, {g, g2}, {b, b2}} {
			squares += math.Pow((float64(pair[0])-float64(pair[1]))/math.MaxUint16, 2)
		}
	}
	return -10 * math.Log10(squares/float64(3*size.X*size.Y))
}

type dropper struct {
	*lab
	parley  *app
	desktop *windowtest.Desktop
	window  *windowtest.Window
}

// watchDrop follows the frames from a drop until every chip is ready, and then removes the chips.
const watchDrop = `void (window.watched = new Promise(resolve => addEventListener("drop", () => {
	const dropped = performance.now(), measured = {frame: 0};
	let last = dropped;
	requestAnimationFrame(function look() {
		const now = performance.now();
		measured.frame = Math.max(measured.frame, now - last);
		last = now;
		if (document.querySelector("[data-attachment] img")?.naturalWidth) measured.preview ??= now - dropped;
		const ready = [...document.querySelectorAll('[data-attachment="ready"]')];
		if (ready.length < %d || !measured.preview) return requestAnimationFrame(look);
		for (const chip of ready) chip.lastElementChild.click();
		resolve(measured);
	});
}, {once: true, capture: true})))`

// drop drags copies of a photo into the real window.
func (d dropper) drop(photo string, copies int) (measured reading, err error) {
	data, err := os.ReadFile(photo)
	paths := make([]string, copies)
	for i := 0; err == nil && i < copies; i++ {
		paths[i], err = d.parley.unseen(data)
	}
	if err != nil {
		return nil, err
	}
	end, err := d.desktop.OfferFiles(filepath.Join(d.windows, "filesource"), paths...)
	if err != nil {
		return nil, err
	}
	err = errors.Join(d.window.Await(windowtest.Element("[data-composer]")), d.window.Eval(fmt.Sprintf(watchDrop, copies), nil),
		d.window.DragIn("[data-drop-hint]"), d.desktop.Drop())
	if err == nil {
		err = errors.Join(d.window.Eval("window.watched", &measured), d.window.Await("!"+windowtest.Element("[data-attachment]")))
	}
	return measured, errors.Join(err, end())
}
