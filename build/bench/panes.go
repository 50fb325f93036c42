//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/timeline"
	"parley/internal/windowtest"
)

const (
	paneCount  = 4
	paneChunks = 600
	paneProse  = "The morning train takes **two hours**, and leaves time for the old town before lunch.\n\n" +
		"- Buy a day pass at the `north` gate\n- 先去孔廟，再走到赤崁樓\n\n"
)

// steadyModel streams Markdown, a word every 10 ms, unless it is only greeted.
func steadyModel(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	words := strings.SplitAfter(paneProse, " ")
	w.Header().Set("Content-Type", "text/event-stream")
	say := func(text string) {
		_, _ = io.WriteString(w, event(fmt.Sprintf(`"choices":[{"index":0,"delta":{"content":%q}}]`, text)))
		_ = http.NewResponseController(w).Flush()
	}
	tick := time.NewTicker(10 * time.Millisecond)
	defer tick.Stop()
	for i := 0; i < paneChunks && strings.Contains(string(body), askForPaced); i++ {
		<-tick.C
		say(words[i%len(words)])
	}
	say("\n\n" + lastWords)
	_, _ = io.WriteString(w, lastEvents("stop", paneChunks))
}

func measurePanes(l *lab) ([]row, error) {
	c, err := l.openCoder()
	if err != nil {
		return nil, err
	}
	draft := provider.Draft{Name: "steady", Kind: provider.Compatible, URL: l.serve(http.HandlerFunc(steadyModel)) + "/v1"}
	if _, err := c.client.Providers.Add(protocol.AddProvider{Draft: draft}); err != nil {
		return nil, err
	}
	all, err := interleave(1, 5, func() (reading, error) { return c.typeOverPanes(false) }, func() (reading, error) { return c.typeOverPanes(true) })
	if err != nil {
		return nil, err
	}
	const still = "the same panes at rest"
	return []row{
		{"key to paint, 95th percentile, with four panes streaming", "ms", all[1].of("key"), still, all[0].of("key"), atMost(50, "ms")},
		{"the longest frame meanwhile", "ms", all[1].of("frame"), still, all[0].of("frame"), target{}},
	}, nil
}

func (c *coder) openPanes() (members []string, err error) {
	for range paneCount {
		sent, err := c.client.Conversations.Send(protocol.Send{Model: "steady/m1", Text: askForLine})
		if err != nil {
			return nil, err
		}
		members = append(members, sent.Conversation.ID)
	}
	if _, err := c.client.Groups.Save(protocol.Group{Name: "Four", Members: members, Split: true}); err != nil {
		return nil, err
	}
	if _, err := openConversation(c.page, members[0]); err != nil {
		return nil, err
	}
	// With no sidebar, all four are in sight.
	return members, errors.Join(c.page.Await(panesAt(1)), c.desktop.Press("ctrl+b"), c.page.Await("!"+windowtest.Element("nav")))
}

// panesAt is true once every pane shows that turn's whole answer.
func panesAt(turn int) string {
	return fmt.Sprintf(`[...document.querySelectorAll('[data-pane] [data-turn="%d"][data-status="%s"]')].filter(turn => turn.textContent.includes(%s)).length === %d`,
		turn, timeline.Completed, windowtest.Quote(lastWords), paneCount)
}

// typeOverPanes types for as long as the answers take, and fails if a key is lost or an answer is not whole.
func (c *coder) typeOverPanes(streaming bool) (reading, error) {
	const composer, words = "textarea[data-composer]", 11
	members, err := c.openPanes()
	if err := errors.Join(err, c.page.Click(composer, windowtest.LeftButton)); err != nil {
		return nil, err
	}
	turn := 1
	measured, err := c.watch(func() error {
		for i := 0; streaming && i < len(members); i++ {
			if _, err := c.client.Conversations.Send(protocol.Send{Conversation: members[i], Text: askForPaced}); err != nil {
				return err
			}
			turn = 2
		}
		return c.desktop.TypeSlowly(strings.Repeat(typedWord, words), keyGap)
	})
	typed := windowtest.Element(composer) + ".value === " + windowtest.Quote(strings.Repeat(typedWord, words))
	return measured, errors.Join(err, c.page.Await(typed), c.page.Await(panesAt(turn)), c.desktop.Press("ctrl+b"))
}
