package chat

import (
	"context"
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"parley/internal/clip"
	"parley/internal/engine"
	"parley/internal/provider/wire"
	"parley/internal/timeline"
)

const (
	maxSummaryTokens = 2000
	// minSlice keeps a tiny context from turning one summary into hundreds of requests.
	minSlice = 500
)

//go:embed summary.md
var summaryPrompt string

// fit summarises older turns when the past does not fit beside fixed tokens. It
// keeps only half of its room as it was written, so that the next summary is far
// off and the provider's cache stays valid until then.
func (t *turn) fit(ctx context.Context, fixed int) error {
	p, room := t.past, t.room(fixed)
	if len(p.turns) == 0 {
		return nil
	}
	unread := p.turns[0].position - p.summary.Through - 1
	if unread == 0 && p.tokens() <= room {
		return nil
	}
	old := len(p.turns)
	for kept := 0; old > 1 && kept+p.turns[old-1].weight() <= room/2; old-- {
		kept += p.turns[old-1].weight()
	}

	t.sink.Show(&timeline.Activity{Kind: timeline.Summarising})
	defer t.sink.Show(nil)
	summary := timeline.Summary{Through: p.turns[old-1].position, Text: p.summary.Text}
	size := max(t.capacity/2, minSlice)
	summarised := p.turns[:old]
	for total := tokensOf(summarised); total > maxRecall*2*size; unread++ {
		total, summarised = total-summarised[0].tokens, summarised[1:]
	}
	var err error
	if summary.Text, err = t.summariseAll(ctx, summary.Text, summarised); err != nil {
		return err
	}
	if err := t.sink.Summarise(summary); err != nil {
		return err
	}
	if err := t.takeSummary(ctx, p, summary); err != nil {
		return err
	}
	p.turns = p.turns[old:]
	if unread > 0 {
		t.put(engine.Notice(timeline.LeftOut, map[string]string{"turns": strconv.Itoa(unread)}))
	}
	if summary.Text != "" {
		told := engine.Notice(timeline.Summarised, map[string]string{"turns": strconv.Itoa(summary.Through)})
		told.Text = summary.Text
		t.put(told)
	}
	return nil
}

// summariseAll folds turns into an earlier summary, a slice at a time.
func (t *turn) summariseAll(ctx context.Context, summary string, turns []pastTurn) (_ string, err error) {
	size := max(t.capacity/2, minSlice)
	for rest := transcript(turns); rest != "" && err == nil; {
		slice := clip.Prefix(rest, size*3)
		rest = rest[len(slice):]
		summary, err = t.summarise(ctx, summary, slice, min(size/3, maxSummaryTokens))
	}
	return summary, err
}

func (t *turn) summarise(ctx context.Context, earlier, slice string, tokens int) (string, error) {
	request := "<conversation>\n" + slice + "</conversation>\n\nSummarise this conversation."
	if earlier != "" {
		request = "<earlier_summary>\n" + earlier + "\n</earlier_summary>\n\n" + request
	}
	reply, err := wire.Stream(ctx, t.endpoint, wire.Request{
		Model:        t.Model,
		System:       fmt.Sprintf(summaryPrompt, tokens/2),
		Messages:     []wire.Message{userMessage(request)},
		Depth:        timeline.Fast,
		PromptTokens: estimate(summaryPrompt) + estimate(request),
	}, quietSink{})
	t.sink.Spend(reply.Usage)
	// A summary that ignored its length would not fit the next request.
	text := clip.Prefix(strings.TrimSpace(textOf(reply, "")), max(tokens, minSlice/2)*4)
	if err == nil && text == "" {
		err = emptyReply(t.endpoint)
	}
	return text, err
}

func transcript(turns []pastTurn) string {
	speakers := map[timeline.Kind]string{timeline.User: "User", timeline.Assistant: "Assistant"}
	var text strings.Builder
	for _, turn := range turns {
		for _, item := range turn.items {
			if speaker, ok := speakers[item.Kind]; ok {
				fmt.Fprintf(&text, "%s: %s\n\n", speaker, item.Text)
			} else if item.Call != nil {
				text.WriteString(recordOf(item) + "\n\n")
			}
			for _, a := range item.Attachments {
				fmt.Fprintf(&text, "(With the file %q.)\n\n", a.Name)
			}
		}
	}
	return text.String()
}
