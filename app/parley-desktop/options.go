package main

import (
	"encoding/json"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/logger"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/options/windows"

	"parley/build/icon"
	"parley/internal/fault"
)

// largestSide is given because Wails otherwise limits the window to the monitor that it opens on.
const largestSide = 16384

func appOptions(window *Window, view fs.FS, services []any) *options.App {
	title := "Parley"
	if window.form == quickForm {
		title = window.words().quickAsk + " — Parley"
	}
	return &options.App{
		Title:                    title,
		Width:                    window.form.size.X,
		Height:                   window.form.size.Y,
		MinWidth:                 window.form.smallest.X,
		MinHeight:                window.form.smallest.Y,
		MaxWidth:                 largestSide,
		MaxHeight:                largestSide,
		StartHidden:              placedWhileHidden,
		AlwaysOnTop:              window.form.floats,
		HideWindowOnClose:        window.hiddenBySystem(),
		BackgroundColour:         window.background(),
		AssetServer:              assetOptions(view, window.form.page, window.preferences, window.services.Files()),
		Menu:                     menuFor(runtime.GOOS),
		EnableDefaultContextMenu: true,
		Bind:                     append([]any{window}, services...),
		ErrorFormatter:           formatError,
		Logger:                   discreetLogger{logger.NewDefaultLogger()},
		OnStartup:                window.started,
		OnDomReady:               window.loaded,
		OnBeforeClose:            window.closing,
		Linux:                    &linux.Options{ProgramName: programName, Icon: icon.PNG, WebviewGpuPolicy: gpuPolicy()},
		Mac:                      &mac.Options{About: &mac.AboutInfo{Title: "Parley", Icon: icon.PNG}, OnFileOpen: window.openFile},
		Windows:                  &windows.Options{WebviewUserDataPath: filepath.Join(window.folders.State, "webview")},
	}
}

// menuFor gives macOS its standard menus, without which the keys for copy and paste do nothing there.
func menuFor(system string) *menu.Menu {
	if system != "darwin" {
		return nil
	}
	return menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu(), menu.WindowMenu())
}

// gpuPolicy paints in software unless asked, because WebKitGTK's GPU path
// leaves the window blank on some NVIDIA and Wayland set-ups.
func gpuPolicy() linux.WebviewGpuPolicy {
	if os.Getenv("PARLEY_GPU") == "1" {
		return linux.WebviewGpuPolicyAlways
	}
	return linux.WebviewGpuPolicyNever
}

// setGraphicsDefaults turns off WebKitGTK's DMA-BUF renderer for the same reason, unless the user has chosen.
func setGraphicsDefaults() error {
	const variable = "WEBKIT_DISABLE_DMABUF_RENDERER"
	if _, chosen := os.LookupEnv(variable); chosen || gpuPolicy() != linux.WebviewGpuPolicyNever {
		return nil
	}
	return os.Setenv(variable, "1")
}

// formatError returns the fault as JSON text. Wails makes it the message of
// a JavaScript Error, where an object would arrive as "[object Object]".
func formatError(err error) any {
	encoded, _ := json.Marshal(fault.From(err))
	return string(encoded)
}

// discreetLogger keeps Wails from printing a failed call's arguments, which may hold a key or a message.
type discreetLogger struct{ logger.Logger }

func (discreetLogger) Error(message string) {
	if before, _, hasCall := strings.Cut(message, `,"args":`); hasCall {
		message = before + "…"
	}
	log.Print(message)
}
