package launch

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"parley/internal/tool/command"
	"parley/internal/workspace/git"
	"parley/internal/workspace/program"
)

var terminals = map[string][]string{
	"darwin":  {"osascript"},
	"windows": {"pwsh", "powershell"},
	"linux": {
		"xdg-terminal-exec", "x-terminal-emulator", "ptyxis", "gnome-terminal", "kgx", "konsole", "xfce4-terminal", "mate-terminal",
		"ghostty", "kitty", "wezterm", "alacritty", "foot", "xterm",
	},
}

// appleScript gets the line as an argument, so that it is never read as AppleScript.
var appleScript = []string{
	"-e", "on run argv", "-e", `tell application "Terminal" to do script (item 1 of argv)`, "-e", `tell application "Terminal" to activate`, "-e", "end run",
}

// powerShellQuotes doubles all that PowerShell takes for a single quote.
var powerShellQuotes = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")

// Terminal opens a terminal in the folder that runs argv, or for none the user's shell.
// preferred is the user's command for that, or empty for the first terminal that is installed. env is added to its environment.
func Terminal(folder string, argv []string, preferred string, env ...string) error {
	if err := git.CheckFolder(folder); err != nil {
		return err
	}
	terminal, err := choose("terminal", preferred, slices.Concat([]string{os.Getenv("TERMINAL")}, terminals[runtime.GOOS]))
	if err != nil {
		return err
	}
	// It passes no variable on, so the command would act on another account.
	if len(env) > 0 && name(terminal[0]) == "osascript" {
		return refused("Terminal cannot be given a profile's variables; set them in your own terminal, and run " + command.Quote(argv))
	}
	withEnv := func(cmd *exec.Cmd) { cmd.Env = append(cmd.Environ(), env...) }
	return start(folder, append(terminal, terminalArgs(name(terminal[0]), folder, argv)...), program.ShowConsole, withEnv)
}

func terminalArgs(terminal, folder string, argv []string) []string {
	// Most start where they are started. Those that hand over to a running copy must be told.
	var options []string
	separator := []string{"-e"}
	switch terminal {
	case "osascript":
		line := command.Quote([]string{"cd", folder})
		if len(argv) > 0 {
			line += " && " + command.Quote(argv)
		}
		return append(slices.Clone(appleScript), line)
	case "pwsh", "powershell":
		return powerShellArgs(argv)
	case "open":
		return []string{folder}
	case "wt":
		options, separator = []string{"-d", "."}, []string{"--"}
		argv = slices.Clone(argv)
		for i := range argv {
			argv[i] = strings.ReplaceAll(argv[i], ";", `\;`)
		}
	case "gnome-terminal", "kgx":
		options, separator = []string{"--working-directory=" + folder}, []string{"--"}
	case "ptyxis":
		options, separator = []string{"--new-window", "--working-directory=" + folder}, []string{"--"}
	case "xfce4-terminal", "mate-terminal", "terminator":
		options, separator = []string{"--working-directory=" + folder}, []string{"-x"}
	case "ghostty":
		options = []string{"--working-directory=" + folder}
	case "konsole":
		options = []string{"--workdir", folder}
	case "wezterm":
		options, separator = []string{"start", "--cwd", folder}, []string{"--"}
	case "kitty", "foot", "xdg-terminal-exec":
		separator = nil
	}
	if len(argv) == 0 {
		return options
	}
	return slices.Concat(options, separator, argv)
}

func powerShellArgs(argv []string) []string {
	if len(argv) == 0 {
		return []string{"-NoExit"}
	}
	line := "&"
	for _, argument := range argv {
		line += " '" + powerShellQuotes.Replace(argument) + "'"
	}
	return []string{"-NoExit", "-Command", line}
}
