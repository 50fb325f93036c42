package main

import "strings"

// execEscapes quote an argument of a desktop entry's Exec key. Each backslash
// is doubled once for the quoting, and once more for the file's string syntax.
var execEscapes = strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`)

// openedTypes are those for which a file manager offers Parley under "Open with". Source files count as text/plain.
var openedTypes = []string{
	"image/heic", "image/heif", "image/avif", "image/jpeg", "image/png", "image/webp", "image/gif", "image/tiff", "image/bmp",
	"application/pdf", "application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint",
	"application/vnd.openxmlformats-officedocument.wordprocessingml.document",
	"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	"application/vnd.openxmlformats-officedocument.presentationml.presentation",
	"application/zip", "application/vnd.rar", "application/json", "text/plain", "text/markdown", "text/csv", "inode/directory",
}

const (
	// launcherEntry has the window's own name, which is how a desktop pairs the two.
	launcherEntry = windowName + ".desktop"
	// openerEntry sorts last: a type with no default goes to the first entry that lists it.
	openerEntry = "zz-parley-open.desktop"
)

func desktopEntry(program string) string {
	return entryHead(program) + `GenericName=AI chat
GenericName[zh_TW]=AI 對話
Comment=Chat with any model
Comment[zh_TW]=和任何模型對話
Categories=Network;Chat;
Keywords=AI;LLM;assistant;
StartupWMClass=parley-desktop
`
}

// openWithEntry is in no menu but "Open with". KDE ranks it by its InitialPreference, which is otherwise 1.
func openWithEntry(program string) string {
	return entryHead(program) + "NoDisplay=true\nInitialPreference=0\nMimeType=" + strings.Join(openedTypes, ";") + ";\n"
}

// entryHead quotes the program only where it must, since some desktops' scripts take quotes for part of its name.
func entryHead(program string) string {
	if strings.ContainsAny(program, " \t\n\"'\\><~|&;$*?#()`%") {
		program = `"` + execEscapes.Replace(program) + `"`
	}
	return "[Desktop Entry]\nType=Application\nName=Parley\nExec=" + program + " %F\nIcon=parley\nTerminal=false\n"
}
