package notify

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"parley/internal/notify/desktop"
	"parley/internal/timeline"
)

const titleLength, detailLength = 60, 160

// marks are the commonest of Markdown's, and a link's address.
var marks = regexp.MustCompile("(?m)^#+ |^> |^```.*|\\*\\*|`|\\[([^]]*)]\\([^)]*\\)")

var wording = map[desktop.Language]map[timeline.Status]string{
	desktop.English: {
		timeline.Completed: "The reply is ready.",
		timeline.Failed:    "The reply failed. Open the conversation to see why.",
		timeline.Waiting:   "Waiting for your approval.",
	},
	desktop.Chinese: {
		timeline.Completed: "回覆已完成。",
		timeline.Failed:    "回覆失敗，請開啟對話查看原因。",
		timeline.Waiting:   "正在等你同意。",
	},
}

// rest is what a notification needs to know of a turn.
type rest struct {
	subject
	at     time.Time
	status timeline.Status
	title  string
	// answer is the start of a completed turn's last words, or the tool that waits.
	answer string
}

func restOf(about subject, title string, turn timeline.Turn, items []timeline.Item) rest {
	r := rest{subject: about, at: time.Now(), status: turn.Status, title: desktop.Line(title, titleLength)}
	for _, item := range slices.Backward(items) {
		if turn.Status == timeline.Completed && item.Kind == timeline.Assistant && r.answer == "" {
			r.answer = desktop.Line(marks.ReplaceAllString(item.Text[:min(len(item.Text), 16*detailLength)], "$1"), detailLength)
		} else if turn.Status == timeline.Waiting && item.Is(timeline.CallWaiting) {
			r.answer = desktop.Line(item.Call.Label(), detailLength)
		}
	}
	return r
}

func (r rest) text(language desktop.Language) (title, body string) {
	return cmp.Or(r.title, "Parley"), strings.TrimSpace(wording[language][r.status] + "\n" + r.answer)
}
