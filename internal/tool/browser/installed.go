package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// programVariable names a browser that is installed somewhere else.
const programVariable = "PARLEY_BROWSER"

// installed returns the path of the user's browser, or "".
func installed() string {
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if program, err := exec.LookPath(candidate); err == nil {
			return program
		}
	}
	return ""
}

func candidates(system string, variable func(string) string) (all []string) {
	if chosen := variable(programVariable); chosen != "" {
		return []string{chosen}
	}
	switch system {
	case "darwin":
		for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			for _, root := range []string{"/", variable("HOME")} {
				all = append(all, filepath.Join(root, "Applications", name+".app", "Contents", "MacOS", name))
			}
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"} {
				if folder := variable(root); folder != "" {
					all = append(all, folder+`\`+program)
				}
			}
		}
	default:
		all = []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "microsoft-edge-stable"}
	}
	return all
}

func hasDisplay() bool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return os.Getenv("SSH_CONNECTION") == ""
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}
