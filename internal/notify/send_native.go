//go:build darwin || windows

package notify

import (
	"runtime"
	"strings"

	"github.com/gen2brain/beeep"
)

// sender goes through beeep, which reports no clicks.
type sender struct{}

func newSender(func(subject)) *sender {
	beeep.AppName = "Parley"
	return &sender{}
}

func (*sender) send(_ subject, title, body string) error {
	if runtime.GOOS == "windows" {
		title, body = forToast(title), forToast(body)
	}
	return beeep.Notify(title, body, "")
}

func (*sender) close() {}

// forToast makes text safe for a Windows toast, which is put unescaped into a CDATA
// section and, as a fallback, into a PowerShell string that expands $ and `.
// That string ends only at the start of a line.
func forToast(text string) string {
	return strings.NewReplacer("]]>", "]]＞", "$", "＄", "`", "｀", "\n", " ").Replace(text)
}

func (*sender) listening() bool { return false }
