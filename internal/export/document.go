package export

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"parley/internal/prose"
	"parley/internal/timeline"
)

// Document is a conversation as people read it.
type Document struct {
	Title string
	// Language is that of the labels: Chinese for any tag that begins with zh, and otherwise English.
	Language string
	// Turns calls visit for each turn to show, in order.
	Turns          func(visit func(timeline.Turn, []timeline.Item) error) error
	OpenAttachment func(a timeline.Attachment, part string) (*os.File, error)
	OpenFile       func(timeline.File) (*os.File, error)
	Shared         *Shared
}

func (d Document) labels() words {
	w := wordsIn(d.Language)
	if d.Shared != nil {
		w.you = w.starter
	}
	return w
}

// page is one way to lay a document out. Only prose is Markdown; every other text must show as it is.
type page interface {
	speaker(name, detail string, user bool)
	message(text string)
	prose(text string)
	reasoning(label, text string)
	call(label string, parts []string)
	steps([]timeline.Step)
	links([]timeline.Link)
	note(text string)
	// pictures reports whether it has shown any.
	pictures(name string, load func() []picture) bool
	file(File, words) error
	// failure is that of any write so far.
	failure() error
}

// layout says what of a document shows, whatever the page.
type layout struct {
	Document
	page
	words
}

func (d Document) layOut(p page) error {
	l := layout{d, p, d.labels()}
	return d.Turns(func(turn timeline.Turn, items []timeline.Item) error {
		return cmp.Or(l.turn(turn, items), p.failure())
	})
}

func (l layout) turn(turn timeline.Turn, items []timeline.Item) error {
	answering := false
	for _, item := range items {
		switch {
		case !shows(item):
			continue
		case item.Kind == timeline.User:
			l.speaker(l.you, moment(item.CreatedAt), true)
		case !answering:
			names := slices.Compact(slices.DeleteFunc([]string{l.agentName(turn), cmp.Or(turn.ModelName, turn.Model)}, func(name string) bool { return name == "" }))
			l.speaker(cmp.Or(strings.Join(names, " · "), l.agent), moment(item.CreatedAt), false)
		}
		answering = item.Kind != timeline.User
		l.item(item)
		if err := l.files(turn, item); err != nil {
			return err
		}
		if links := slices.DeleteFunc(slices.Clone(item.Links), func(link timeline.Link) bool { return !prose.Opens(link.URL) }); len(links) > 0 {
			l.links(links)
		}
	}
	if ending := l.endings[turn.Status]; turn.Error != nil {
		l.note(ending + " " + turn.Error.Message)
	} else if ending != "" {
		l.note(ending)
	}
	return nil
}

// shows leaves out approvals, whose outcome their calls tell, and Parley's own notices, some of which are for an agent's editors alone.
func shows(item timeline.Item) bool {
	switch item.Kind {
	case timeline.User:
		return item.Text != "" || len(item.Attachments) > 0
	case timeline.Notice:
		return item.Notice == timeline.AgentSays
	default:
		return item.Kind != timeline.Approval && item.Readable()
	}
}

func (l layout) item(item timeline.Item) {
	switch {
	case item.Kind == timeline.User && item.Text != "":
		l.message(item.Text)
	case item.Kind == timeline.Assistant && item.Text != "":
		l.prose(item.Text)
	case item.Kind == timeline.Reasoning && item.Text != "":
		l.reasoning(l.thinking, item.Text)
	case item.Kind == timeline.Notice:
		l.note(item.Values["text"])
	case len(item.Steps) > 0:
		l.steps(item.Steps)
	case item.Goal != nil:
		l.note(l.goal + item.Goal.Objective)
	case item.Call != nil:
		l.toolCall(item)
	case item.Card != nil && item.Card.Form != nil:
		l.form(item.Card.Form)
	}
}

func (l layout) files(turn timeline.Turn, item timeline.Item) error {
	if l.Shared != nil {
		for _, f := range l.Shared.Files(turn, item) {
			if err := l.page.file(f, l.words); err != nil {
				return err
			}
		}
		return nil
	}
	for _, a := range item.Attachments {
		if !l.pictures(a.Name, func() []picture { return l.attached(a) }) {
			l.note(l.attachment + a.Name)
		}
	}
	for _, file := range item.Files {
		if !l.pictures(file.Name, func() []picture { return l.returned(file) }) {
			l.note(l.words.file + file.Name)
		}
	}
	return nil
}

func (l layout) toolCall(item timeline.Item) {
	label, parts := item.Call.Label(), []string{item.Call.Arguments}
	if outcome := l.outcomes[item.Call.State]; outcome != "" {
		label += " · " + outcome
	}
	if effect := item.Call.Effect; effect != nil {
		if !strings.Contains(parts[0], effect.Command) {
			parts = append(parts, effect.Command)
		}
		for _, diff := range effect.Diffs {
			parts = append(parts, diff.Path+"\n"+diff.Patch)
		}
	}
	if item.Call.Whole != nil {
		item.Text += "\n" + l.shortened
	}
	l.call(label, slices.DeleteFunc(append(parts, item.Text), func(part string) bool { return part == "" || part == "{}" }))
}

func (l layout) form(form *timeline.Form) {
	var answers []string
	for _, field := range form.Fields {
		answers = append(answers, cmp.Or(field.Title, field.Name)+": "+strings.Join(form.Values[field.Name], ", "))
	}
	l.call(cmp.Or(form.Message, l.question), []string{strings.Join(answers, "\n")})
}

func moment(at timeline.Time) string {
	if at == 0 {
		return ""
	}
	return time.UnixMilli(int64(at)).Format("2006-01-02 15:04 -07:00")
}
