package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/adrg/xdg"
)

// installation is Parley in one user's own folders.
type installation struct {
	files []file
	// commandDir is where the parley command is.
	commandDir string
	// ownDir holds nothing but Parley, on the systems that give it a folder.
	ownDir string
}

func planInstallation(goos string, programs []file) installation {
	switch goos {
	case "darwin":
		applications := filepath.Join(xdg.Home, "Applications")
		app := filepath.Join(applications, "Parley.app")
		// Not a symbolic link: there, a program would look for its twin beside the link.
		forward := forwardingScript(filepath.Join(app, "Contents", "MacOS", commandName))
		files := append(under(applications, macBundle(programs, nil)), file{filepath.Join(xdg.BinHome, commandName), []byte(forward), 0o755})
		return installation{files, xdg.BinHome, app}
	case "windows":
		dir := filepath.Join(os.Getenv("LOCALAPPDATA"), "Programs", "Parley")
		return installation{under(dir, slices.Concat(programs, windowsScripts())), dir, dir}
	default:
		share := linuxShare(filepath.Join(xdg.BinHome, windowName))
		return installation{slices.Concat(under(xdg.BinHome, programs), under(xdg.DataHome, share)), xdg.BinHome, ""}
	}
}

func installTask(ctx context.Context, _ []string) error {
	if err := buildPrograms(ctx); err != nil {
		return err
	}
	programs, err := programFiles(binDir, here, bothPrograms...)
	if err != nil {
		return err
	}
	plan := planInstallation(runtime.GOOS, programs)
	if err := plan.install(ctx); err != nil {
		return err
	}
	announce("Installed. Open Parley from your applications")
	if !slices.Contains(filepath.SplitList(os.Getenv("PATH")), plan.commandDir) {
		announce("To use the `parley` command, add %s to your PATH", plan.commandDir)
	}
	return nil
}

func (i installation) install(ctx context.Context) error {
	defaults := defaultOpeners(ctx)
	if err := writeAll(i.files); err != nil {
		return err
	}
	for _, f := range i.files {
		fmt.Println(f.path)
	}
	if runtime.GOOS == "windows" {
		return i.runScript(ctx, registerName)
	}
	return errors.Join(indexOpeners(ctx), keepOpeners(ctx, defaults))
}

func uninstallTask(ctx context.Context, _ []string) error {
	removed, err := planInstallation(runtime.GOOS, []file{{path: here.executable(commandName)}, {path: here.executable(windowName)}}).remove(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("%w; run `parley quit`, then try again", err)
	case removed == 0:
		announce("Parley is not installed for this user")
	default:
		announce("Removed. Your conversations, settings and keys are kept")
	}
	return nil
}

func (i installation) remove(ctx context.Context) (removed int, err error) {
	if runtime.GOOS == "windows" && exists(filepath.Join(i.ownDir, unregisterName)) {
		if err := i.runScript(ctx, unregisterName); err != nil {
			return 0, err
		}
	}
	for _, f := range i.files {
		if err := os.Remove(f.path); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return removed, err
		}
		fmt.Println(f.path)
		removed++
	}
	if removed == 0 {
		return 0, nil
	}
	return removed, errors.Join(os.RemoveAll(i.ownDir), indexOpeners(ctx))
}

func (i installation) runScript(ctx context.Context, name string) error {
	return run(inDir(i.ownDir, command(ctx, "cmd", "/c", `.\`+name)))
}
