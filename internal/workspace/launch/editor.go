package launch

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"parley/internal/workspace/confine"
	"parley/internal/workspace/git"
)

var (
	codeEditors = []string{"code", "cursor", "zed", "zeditor", "windsurf", "codium", "code-insiders", "subl", "idea", "goland", "pycharm", "webstorm"}
	// bundled are their commands on macOS, where few users put them on the PATH.
	bundled = []string{
		"/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code",
		"/Applications/Cursor.app/Contents/Resources/app/bin/cursor",
		"/Applications/Zed.app/Contents/MacOS/cli",
		"/Applications/Sublime Text.app/Contents/SharedSupport/bin/subl",
	}
	// The system's opener is never given a file, which it might run. With -t, open uses a text editor.
	textEditors = map[string][]string{
		"darwin":  {"open -t"},
		"windows": {"notepad"},
		"linux":   {"gnome-text-editor", "kate", "gedit", "kwrite", "xed", "mousepad", "pluma", "geany", "featherpad", "gvim"},
	}
	// With -R, open shows a folder and does not run one that is an application.
	fileManagers = map[string][]string{"darwin": {"open -R"}, "windows": {"explorer"}, "linux": {"xdg-open"}}
	openers      = []string{"xdg-open", "gio", "gnome-open", "kde-open", "exo-open", "explorer", "start", "open"}
)

// Editor opens a file of the folder at a line, or for "" the folder itself.
// preferred is the user's command for that, or empty for the first editor that is installed.
func Editor(folder, relative string, line int, preferred string) error {
	if err := git.CheckFolder(folder); err != nil {
		return err
	}
	relative, err := confine.Resolve(folder, relative)
	if err != nil {
		return refused(err.Error())
	}
	path := filepath.Join(folder, relative)
	if _, err := os.Stat(path); err != nil {
		return refused(relative + " is no longer there; restore it first")
	}
	fallback := textEditors
	if relative == "." {
		fallback, line = fileManagers, 0
	}
	argv, err := choose("editor", preferred, slices.Concat(codeEditors, bundled, fallback[runtime.GOOS]))
	if err != nil {
		return err
	}
	if editor := name(argv[0]); relative != "." && slices.Contains(openers, editor) && (editor != "open" || len(argv) == 1) {
		return refused(editor + " might run the file; name an editor in Settings")
	}
	return start(folder, append(argv, place(name(argv[0]), path, line)...))
}

// place returns the arguments that take an editor to a line.
func place(editor, path string, line int) []string {
	if line <= 0 {
		return []string{path}
	}
	switch editor {
	case "code", "cursor", "windsurf", "codium", "code-insiders":
		return []string{"--goto", fmt.Sprintf("%s:%d", path, line)}
	case "zed", "zeditor", "cli", "subl":
		return []string{fmt.Sprintf("%s:%d", path, line)}
	case "idea", "goland", "pycharm", "webstorm", "kate", "kwrite":
		return []string{"--line", strconv.Itoa(line), path}
	case "gedit", "xed", "pluma", "geany", "gvim", "mvim", "emacs", "emacsclient":
		return []string{"+" + strconv.Itoa(line), path}
	}
	return []string{path}
}
