package runtime

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func (w *world) fetch(address string) string {
	file := must(w.Fetch(address))(w.t)
	defer file.Close()
	return string(must(io.ReadAll(file))(w.t))
}

func (w *world) export(id, format string) string {
	return w.fetch("/files/exports/" + id + "/" + format)
}

func (w *world) scanFile(content string) (protocol.Findings, error) {
	path := filepath.Join(w.t.TempDir(), "export.json")
	require.NoError(w.t, os.WriteFile(path, []byte(content), 0o600))
	return w.History.Scan(protocol.HistoryScan{Upload: must(w.UploadExport(path))(w.t)})
}

func (w *world) importFile(content string) protocol.Finding {
	found := must(w.scanFile(content))(w.t)
	return w.importOf(protocol.HistoryImport{Scan: found.Scan, Keys: []string{found.Findings[0].Key}}).Results[0]
}

func TestReadableExportsHaveTheChosenVersionsAndUnsavedText(t *testing.T) {
	w := newWorld(t, echo)
	id := w.say(protocol.Send{Text: "first try", Attachments: w.attach("", fileOf("dot.png", pngOf(4, 4)))})
	require.NoError(t, w.Conversations.Change(protocol.Change{ID: id, Title: new("Tries")}))
	w.say(protocol.Send{Conversation: id, Text: "second try", Replaces: lastTurn(w.page(id)).ID})
	must(w.Conversations.Send(protocol.Send{Conversation: id, Text: "stall"}))(t)
	w.untilText(id, "m1: stall")
	for format, picture := range map[string]string{"md": "Attached: dot.png", "html": `<img alt="dot.png" src="data:image/png;base64,`} {
		text := w.export(id, format)
		assert.NotContains(t, text, "first try")
		for _, want := range []string{"second try", "m1: stall", picture} {
			assert.Contains(t, text, want)
		}
	}
	_, err := w.Fetch("/files/exports/" + id + "/pdf")
	assert.True(t, fault.Is(err, fault.Invalid), err)
}

// comparableExport leaves out what an import makes anew: the ids below a conversation's own, and its marks.
func comparableExport(export string) string {
	export = regexp.MustCompile(`("turn":\{"id"|"item":\{"id"|"turn"|"attachments":\[\{"id"):"\w+"`).ReplaceAllString(export, "")
	return regexp.MustCompile(`,"(importedAt|unread)":[\d.]+`).ReplaceAllString(export, "")
}

func TestJSONExportComesBackWholeAndOnlyOnce(t *testing.T) {
	w := newWorkshop(t, obedient).allow("box__big").withBoss(map[string]agent.Rule{"box__big": agent.Allow})
	id := w.say(protocol.Send{Agent: "boss", Text: "hello", Attachments: w.attach("", fileOf("notes.txt", bytes.Repeat([]byte("筆記\n"), 120_000)))})
	w.say(protocol.Send{Conversation: id, Text: handing("worker", "box__big")})
	w.say(protocol.Send{Conversation: id, Text: "hello", Replaces: lastTurn(w.page(id)).ID})
	require.NoError(t, w.Conversations.Choose(protocol.Version{Conversation: id, Position: 2, Version: 1}))
	// The scripted model sends no fields of its own. These are not in JSON's shortest form, which must not matter.
	export := strings.Replace(w.export(id, "json"), `"round":1}`, `"round":1,"producer":"p","opaque":"eyAic2lnIjogIjxcdTAwNDE+IiB9"}`, 1)
	for _, part := range []string{`"opaque"`, `"attachment"`, `"file"`, `"version":2`, `"chosen":false`, `"parent":"` + id} {
		require.Contains(t, export, part)
	}
	assert.Equal(t, protocol.ImportThere, w.importFile(export).Outcome)

	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	w.awaitStoredFiles(0)
	// As jq and PowerShell leave it.
	var object map[string]any
	require.NoError(t, json.Unmarshal([]byte(export), &object))
	resaved := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(must(json.MarshalIndent(object, "", " "))(t)))(t)
	result := w.importFile(string(resaved))
	require.Equal(t, []any{protocol.ImportDone, "parley", id}, []any{result.Outcome, result.Source, result.Conversation}, result.Cause)
	assert.True(t, comparableExport(export) == comparableExport(w.export(id, "json")), "it exports as it did")
	assert.Equal(t, protocol.ImportThere, w.importFile(export).Outcome)
	assert.Len(t, w.listed(), 2)
	assert.Equal(t, "Said: ", w.then(id, "hello"))
	assert.Contains(t, string(w.lastRequest().Body), "筆記")
}

func TestAnExportAndTheHistoryThatItCameFromMakeOneConversation(t *testing.T) {
	h, first := newHistory(t).say("s", 1, "plums", "a"), newWorld(t, echo)
	id := first.importAll(h).Results[0].Conversation
	export := strings.Replace(first.export(id, "json"), `"budget":`, `"spent":0.25,"budget":`, 1)
	first.say(protocol.Send{Conversation: id, Agent: "assistant", Text: "only in Parley"})
	wentOn := first.export(id, "json")

	t.Run("the export first", func(t *testing.T) {
		w := newWorld(t, echo)
		require.Equal(t, protocol.ImportDone, w.importFile(export).Outcome)
		assert.InDelta(t, 0.25, w.summary(id).Spent, 0)
		assert.Equal(t, protocol.ImportThere, w.importAll(h).Results[0].Outcome)
		w.importAll(h.say("s", 2, "pears", "b"))
		assert.Len(t, w.listed(), 1)
		assert.Equal(t, []string{"plums", "pears"}, messages(w.page(id)))
	})
	t.Run("the history first", func(t *testing.T) {
		w := newWorld(t, echo)
		twin := w.importAll(newHistory(t).say("s", 1, "plums", "a")).Results[0].Conversation
		result := w.importFile(export)
		assert.Equal(t, []any{protocol.ImportThere, twin}, []any{result.Outcome, result.Conversation})
		assert.Equal(t, protocol.ImportDone, w.importFile(wentOn).Outcome, "it has turns that the history lacks")
	})
}

func TestImportedFileGrantsNothing(t *testing.T) {
	w := newWorkshop(t, obedient)
	id := w.ask("box__act")
	export := strings.Replace(w.export(id, "json"), `"workspace":{},"choices":{}`,
		`"workspace":{"place":"local","path":"/"},"choices":{"settings":{"mode":"bypass"},"ownTools":true},"continueAt":1,"queued":1,"task":true`, 1)
	require.Contains(t, export, "bypass")
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	require.Equal(t, protocol.ImportDone, w.importFile(export).Outcome)

	c := w.summary(id)
	assert.Equal(t, []any{timeline.Workspace{}, timeline.Choices{}, timeline.Time(0), 0, timeline.Interrupted}, []any{c.Workspace, c.Choices, c.ContinueAt, c.Queued, c.Status})
	assert.Empty(t, w.cards())
	assert.Equal(t, []timeline.CallState{timeline.CallCancelled}, states(w.page(id)))
	assert.Zero(t, w.runs.Load())
}

func TestDamagedExportLeavesNothing(t *testing.T) {
	w := newWorld(t, echo)
	id := w.say(protocol.Send{Text: "one", Attachments: w.attach("", fileOf("a.txt", []byte("abc")))})
	w.then(id, "two")
	export := w.export(id, "json")
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	for content, code := range map[string]fault.Code{
		export[:len(export)-3]: fault.BadExport, strings.Replace(export, `"version":1`, `"version":2`, 1): fault.ExportNewer, `{"title":"x"}`: fault.NotAnExport,
	} {
		_, err := w.scanFile(content)
		assert.True(t, fault.Is(err, code), err)
	}
	for from, to := range map[string]string{`"position":2`: `"position":3`, `"data":"YWJj"`: `"data":"YWJk"`, `"kind":"assistant"`: `"kind":"tool"`, `"chosen":true`: `"chosen":false`} {
		result := w.importFile(strings.Replace(export, from, to, 1))
		require.Equal(t, protocol.ImportFailed, result.Outcome, to)
		assert.Equal(t, fault.BadExport, result.Cause.Code)
	}
	assert.Empty(t, w.listed())
	w.awaitStoredFiles(0)
}
