// Command emptywindow is the least that a Wails program can be: a window with
// one focused text box. It has Parley's size and graphics settings.
package main

import (
	"log"
	"testing/fstest"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
)

const page = `<!doctype html><html><head></head><body><textarea autofocus placeholder="Message"></textarea></body></html>`

func main() {
	err := wails.Run(&options.App{
		Title:       "Empty",
		Width:       1100,
		Height:      760,
		AssetServer: &assetserver.Options{Assets: fstest.MapFS{"index.html": {Data: []byte(page)}}},
		Linux:       &linux.Options{WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
	})
	if err != nil {
		log.Fatal(err)
	}
}
