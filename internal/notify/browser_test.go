package notify_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"parley/internal/notify"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func TestBrowsersHearOfTheirOwnersTurnsByTheirOwnSwitches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		told := make(chan protocol.Event, 8)
		notifier := notify.New(notify.Options{
			Switches: func(owner string) protocol.Notifications {
				return protocol.Notifications{Failed: true, Finished: owner == "ann"}
			},
			InFront: func(_, conversation string) bool { return conversation == "in front" },
			Publish: func(owner string, event protocol.Event) {
				event.Text = owner
				told <- event
			},
		})
		defer notifier.Close()
		rest := func(owner, id string) {
			answer := []timeline.Item{{Kind: timeline.Assistant, Text: "**Yes**"}}
			notifier.Rested(owner, timeline.Conversation{ID: id, Title: "T"}, timeline.Turn{Status: timeline.Completed}, answer)
		}
		rest("ann", "in front")
		rest("bob", "switched off")
		rest("ann", "behind")
		time.Sleep(time.Minute)
		assert.Equal(t, protocol.Event{Type: protocol.Notified, Conversation: "behind", Text: "ann", Notification: &protocol.Notification{
			Title: "T", Bodies: map[string]string{"en": "The reply is ready.\nYes", "zh-TW": "回覆已完成。\nYes"},
		}}, <-told)
		assert.Empty(t, told)
	})
}
