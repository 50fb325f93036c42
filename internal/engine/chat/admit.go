package chat

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/xurls/v2"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/builtin"
)

// admit checks a round's calls, and commits each with what becomes of it: an
// error for the model, a card for the user, or leave to run.
func (t *turn) admit(ctx context.Context, calls []timeline.Item) error {
	earlier := t.sink.Items()
	var cards []timeline.Item
	wait := func(item timeline.Item, kind timeline.Kind, form *timeline.Form) {
		item.Call.State = timeline.CallWaiting
		cards = append(cards, timeline.Item{
			Seq: t.nextSeq + len(cards), Round: t.round, Kind: kind,
			Card: &timeline.Card{Call: item.Seq, Answer: timeline.Unanswered, Form: form},
		})
	}
	for i, item := range calls {
		call := item.Call
		called, exists := t.toolNamed(call.Tool)
		if !exists {
			call.State, calls[i].Text = timeline.CallMissing, noSuchTool(call.Tool, t.offered(earlier))
			continue
		}
		if refusal := t.Examine(ctx, t.sink, called, item); refusal != "" {
			call.State, calls[i].Text = timeline.CallFailed, refusal
			continue
		}
		if call.Tool == tool.AskUser {
			if form, err := formOf(call.Arguments); err != nil {
				call.State, calls[i].Text = timeline.CallFailed, "The form was not shown: "+err.Error()
			} else {
				wait(item, timeline.FormItem, &form)
			}
			continue
		}
		unasked, err := t.runsUnasked(ctx, *call, earlier)
		if err != nil {
			return err
		}
		if call.State = timeline.CallRunning; !unasked {
			wait(item, timeline.Approval, nil)
		}
	}
	t.nextSeq += len(cards)
	if err := t.sink.Commit(append(calls, cards...)...); err != nil {
		return err
	}
	t.admitted = slices.DeleteFunc(calls, func(item timeline.Item) bool { return !item.Is(timeline.CallRunning) })
	return nil
}

func (t *turn) runsUnasked(ctx context.Context, call timeline.Call, earlier []timeline.Item) (bool, error) {
	if call.Tool == tool.ReadPage && t.knowsAddress(builtin.PageAddress(json.RawMessage(call.Arguments)), earlier) {
		return true, nil
	}
	return t.Unasked(ctx, call)
}

// knowsAddress reports whether exactly this address came from the user or a
// search. Any other could carry the conversation away in its text.
func (t *turn) knowsAddress(address string, items []timeline.Item) bool {
	given := func(message string, found []timeline.Link) bool {
		return !t.Delegated() && strings.Contains(message, address) && slices.Contains(addressesIn(message), address) ||
			slices.ContainsFunc(found, func(link timeline.Link) bool { return link.URL == address })
	}
	return given(items[0].Text, nil) ||
		slices.ContainsFunc(t.past.turns, func(turn pastTurn) bool { return given(turn.message, turn.found) }) ||
		slices.ContainsFunc(items, func(item timeline.Item) bool {
			return item.Call != nil && item.Call.Tool == tool.WebSearch && given("", item.Links)
		})
}

// addressesIn also ends each address at its first character that is not ASCII, since Chinese has no space after one.
func addressesIn(text string) []string {
	ascii := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return ' '
		}
		return r
	}, text)
	return xurls.Strict().FindAllString(text+" "+ascii, -1)
}
