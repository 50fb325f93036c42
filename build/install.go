package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/adrg/xdg"

	"parley/build/icon"
)

func installTask(ctx context.Context, _ []string) error {
	if err := buildPrograms(ctx); err != nil {
		return err
	}
	install := installLinux
	switch runtime.GOOS {
	case "darwin":
		install = installMac
	case "windows":
		install = installWindows
	}
	commandDir, err := install(ctx)
	if err != nil {
		return err
	}
	announce("Installed. Open Parley from your applications")
	if !slices.Contains(filepath.SplitList(os.Getenv("PATH")), commandDir) {
		announce("To use the `parley` command, add %s to your PATH", commandDir)
	}
	return nil
}

func installLinux(context.Context) (commandDir string, err error) {
	icons := filepath.Join(xdg.DataHome, "icons", "hicolor")
	entry := desktopEntry(filepath.Join(xdg.BinHome, "parley-desktop"))
	// The entry has the window's own name, which is how a desktop pairs the two.
	return xdg.BinHome, installFiles(xdg.BinHome,
		file{filepath.Join(icons, "scalable", "apps", "parley.svg"), icon.SVG, 0o644},
		file{filepath.Join(icons, "256x256", "apps", "parley.png"), icon.PNG, 0o644},
		file{filepath.Join(xdg.DataHome, "applications", "parley-desktop.desktop"), []byte(entry), 0o644},
	)
}

func installMac(context.Context) (commandDir string, err error) {
	contents := filepath.Join(xdg.Home, "Applications", "Parley.app", "Contents")
	programs := filepath.Join(contents, "MacOS")
	return xdg.BinHome, installFiles(programs,
		file{filepath.Join(contents, "Info.plist"), []byte(infoPlist), 0o644},
		file{filepath.Join(contents, "Resources", "parley.icns"), icon.ICNS(), 0o644},
		// Not a symbolic link: there, a program would look for its twin beside the link.
		file{filepath.Join(xdg.BinHome, "parley"), []byte(forwardingScript(filepath.Join(programs, "parley"))), 0o755},
	)
}

func installWindows(ctx context.Context) (commandDir string, err error) {
	programs := filepath.Join(os.Getenv("LOCALAPPDATA"), "Programs", "Parley")
	iconPath := filepath.Join(programs, "parley.ico")
	if err := installFiles(programs, file{iconPath, icon.ICO(), 0o644}); err != nil {
		return "", err
	}
	shortcut := command(ctx, "powershell", "-NoProfile", "-NonInteractive", "-Command", shortcutScript)
	return programs, run(withEnv(shortcut, "PARLEY_TARGET="+executable(programs, "parley-desktop"), "PARLEY_ICON="+iconPath))
}

// installFiles puts both programs side by side in one folder, then writes the other files.
func installFiles(programDir string, others ...file) error {
	var files []file
	for _, name := range []string{"parley", "parley-desktop"} {
		content, err := os.ReadFile(executable(binDir, name))
		if err != nil {
			return err
		}
		files = append(files, file{executable(programDir, name), content, 0o755})
	}
	for _, f := range append(files, others...) {
		if err := f.write(); err != nil {
			return fmt.Errorf("install %s: %w", f.path, err)
		}
		fmt.Println(f.path)
	}
	return nil
}
