package runtime

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

func fileOf(name string, data []byte) client.Upload {
	return client.Upload{
		OfferedFile: protocol.OfferedFile{Name: name, Size: len(data)},
		Open:        func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil },
	}
}

func pngOf(width, height int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)))
	return file.Bytes()
}

func zipOf(namesAndContents ...string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(namesAndContents); i += 2 {
		member, _ := archive.Create(namesAndContents[i])
		_, _ = io.WriteString(member, namesAndContents[i+1])
	}
	_ = archive.Close()
	return file.Bytes()
}

// attach returns the files' ids once each is ready or refused.
func (w *world) attach(conversation string, files ...client.Upload) (ids []string) {
	for _, chip := range must(w.Attach(conversation, files))(w.t) {
		ids = append(ids, chip.Attachment.ID)
		_ = w.Attachments.Await(protocol.IDs{IDs: []string{chip.Attachment.ID}})
	}
	return ids
}

func (w *world) chips(conversation string) []protocol.Chip {
	return must(w.Attachments.List(protocol.ID{ID: conversation}))(w.t)
}

func (w *world) part(id, part string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	w.Files().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/files/attachments/"+id+"/"+part, nil))
	return response
}

func (w *world) awaitStoredFiles(count int) {
	w.t.Helper()
	require.Eventually(w.t, func() bool {
		originals, _ := filepath.Glob(filepath.Join(w.folders.Attachments(), "*", timeline.OriginalPart))
		return len(originals) == count
	}, time.Minute, 5*time.Millisecond)
}

func noticed(page timeline.Page, code timeline.NoticeCode) (names []string) {
	for _, item := range page.Items {
		if item.Notice == code {
			names = append(names, item.Values["names"])
		}
	}
	return names
}

func brief(e *providertest.Exchange) {
	e.Text("Read.")
	e.Finish()
}

func TestAttachmentsReachTheModelInEveryLaterTurnAsTheyWereShown(t *testing.T) {
	w := newWorld(t, brief)
	screenshot := pngOf(300, 200)
	ids := w.attach("", fileOf("notes.jpg", []byte("Judged by content.")), fileOf("screen.txt", screenshot))
	w.restart()
	require.Len(t, w.chips(""), 2, "a draft keeps its files")
	shown := must(w.Attachments.Inspect(protocol.Inspect{Forecast: protocol.Forecast{Model: "mock/m1", Attachments: ids}, Attachment: ids[0]}))(t)

	id := w.say(protocol.Send{Attachments: ids})
	assert.Equal(t, "notes.jpg", must(w.Conversations.Get(protocol.ID{ID: id}))(t).Title)
	assert.Empty(t, w.chips(""))
	w.say(protocol.Send{Conversation: id, Text: "And now?"})
	first := w.lastRequest().Messages[1]
	assert.Contains(t, shown.Text, "Judged by content.")
	assert.True(t, strings.HasPrefix(first.Content, shown.Text))
	assert.Equal(t, []string{"data:image/png;base64," + base64.StdEncoding.EncodeToString(screenshot)}, first.Images)
	assert.NotContains(t, w.lastRequest().Tools, "read_attachment")

	assert.Equal(t, screenshot, w.part(ids[1], timeline.OriginalPart).Body.Bytes())
	assert.Equal(t, "image/jpeg", w.part(ids[1], timeline.PreviewPart).Header().Get("Content-Type"))
	assert.Equal(t, http.StatusNotFound, w.part(ids[1], "..%2F..%2Fparley.db").Code)
}

func TestARefusedFileIsNamedAndTheOthersStay(t *testing.T) {
	w := newWorld(t, brief)
	cutOff := fileOf("moved.txt", []byte("short"))
	cutOff.Size = 100
	ids := w.attach("",
		fileOf("good.txt", []byte("fine")), fileOf("empty.txt", nil), fileOf("program", []byte("\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x03\x00")),
		fileOf("half.png", pngOf(900, 900)[:200]), client.Upload{OfferedFile: protocol.OfferedFile{Name: "huge.zip", Size: timeline.MaxFile + 1}},
		client.FromPaths([]string{t.TempDir()})[0], cutOff)
	chips := w.chips("")
	assert.Equal(t, protocol.ChipReady, chips[0].State)
	for i, code := range []fault.Code{fault.FileEmpty, fault.FileUnsupported, fault.FileDamaged, fault.FileTooLarge, fault.FileUnreadable, fault.FileCutOff} {
		refusal := chips[i+1].Error
		assert.Equal(t, code, refusal.Code)
		assert.True(t, strings.HasPrefix(refusal.Message, chips[i+1].Attachment.Name+" "), refusal.Message)
	}
	_, err := w.Conversations.Send(protocol.Send{Text: "hi", Attachments: ids[:2]})
	assert.True(t, fault.Is(err, fault.FileEmpty), "no message goes without a file that it names")
	w.awaitStoredFiles(1)
	for _, id := range ids[1:] {
		require.NoError(t, w.Attachments.Remove(protocol.ID{ID: id}))
	}
	assert.Len(t, w.chips(""), 1)
}

func TestAComposerHoldsTwentyFiles(t *testing.T) {
	w := newWorld(t, brief)
	offer := protocol.Attach{Files: make([]protocol.OfferedFile, timeline.MaxAttachments+1)}
	for i := range offer.Files {
		offer.Files[i] = protocol.OfferedFile{Name: fmt.Sprint("gpj.\u202e\n", i), Size: 1}
	}
	chips := must(w.Attachments.Offer(offer))(t)
	assert.Equal(t, protocol.ChipReceiving, chips[19].State)
	assert.Equal(t, fault.OneFileTooMany, chips[20].Error.Code)
	assert.Equal(t, "gpj.20", chips[20].Attachment.Name)
}

func TestSendingWaitsForAFileUnlessItIsRemoved(t *testing.T) {
	w := newWorld(t, brief)
	for _, removed := range []bool{false, true} {
		body, sender := io.Pipe()
		attached := make(chan error)
		go func() {
			_, err := w.Attach("", []client.Upload{{OfferedFile: protocol.OfferedFile{Name: "slow", Size: 9}, Open: func() (io.ReadCloser, error) { return body, nil }}})
			attached <- err
		}()
		must(sender.Write([]byte("came ")))(t)
		id, sent := w.chips("")[0].Attachment.ID, make(chan error)
		go func() {
			_, err := w.Conversations.Send(protocol.Send{Text: "hi", Attachments: []string{id}})
			sent <- err
		}()
		if removed {
			require.NoError(t, w.Attachments.Remove(protocol.ID{ID: id}))
			assert.True(t, fault.Is(<-sent, fault.NotFound))
		} else {
			must(sender.Write([]byte("late")))(t)
		}
		require.NoError(t, sender.Close())
		require.NoError(t, <-attached)
		if !removed {
			require.NoError(t, <-sent)
		}
	}
	listing := must(w.Conversations.List(protocol.List{}))(t).Conversations
	require.Len(t, listing, 1)
	w.settle(listing[0].ID)
	assert.Contains(t, lastMessage(w.lastRequest()), "came late")
	assert.Empty(t, w.chips(""))
}

func TestAFileIsStoredOnceAndGoesWithItsLastUse(t *testing.T) {
	w := newWorld(t, brief)
	same := []byte("the same words")
	first := w.say(protocol.Send{Text: "a", Attachments: w.attach("", fileOf("a.txt", same))})
	second := w.say(protocol.Send{Text: "b", Attachments: w.attach("", fileOf("b.txt", same))})
	w.attach(second, fileOf("unsent.txt", []byte("only in a draft")))
	w.attach(protocol.NoComposer, fileOf("left.txt", []byte("by a command that died")))
	w.awaitStoredFiles(3)
	w.restart()
	w.awaitStoredFiles(2)

	gone := w.page(second).Items[0].Attachments[0].ID
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: second}))
	assert.Equal(t, http.StatusNotFound, w.part(gone, timeline.OriginalPart).Code)
	w.awaitStoredFiles(1)
	assert.Equal(t, same, w.part(w.page(first).Items[0].Attachments[0].ID, timeline.OriginalPart).Body.Bytes())
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: first}))
	w.awaitStoredFiles(0)
}

func TestRegenerateAndEditKeepAttachments(t *testing.T) {
	w := newWorld(t, brief)
	id := w.say(protocol.Send{Text: "first", Attachments: w.attach("", fileOf("a.txt", []byte("apples")), fileOf("b.txt", []byte("beans")))})
	asked := lastMessage(w.lastRequest())
	must(w.Conversations.Regenerate(protocol.Regenerate{Conversation: id, Turn: lastTurn(w.page(id)).ID}))(t)
	page := w.settle(id)
	assert.Equal(t, asked, lastMessage(w.lastRequest()))

	w.say(protocol.Send{
		Conversation: id, Text: "edited", Replaces: lastTurn(page).ID,
		Without: []string{page.Items[0].Attachments[0].ID}, Attachments: w.attach(id, fileOf("c.txt", []byte("corn"))),
	})
	assert.Regexp(t, `(?s)beans.*corn.*edited$`, lastMessage(w.lastRequest()))
	assert.NotContains(t, lastMessage(w.lastRequest()), "apples")
	assert.Equal(t, "apples", w.part(page.Items[0].Attachments[0].ID, timeline.OriginalPart).Body.String(), "the earlier version keeps it")
}

func TestALongDocumentIsMarkedAndCanBePagedAndSearched(t *testing.T) {
	calls := []string{`{"file":"long.txt","search":"the NEEDLE is"}`, `{"file":"long.txt","offset":599990}`, `{"file":"other.txt"}`}
	w := newWorld(t, func(e *providertest.Exchange) {
		if len(e.Request.Messages) > 2 {
			brief(e)
			return
		}
		for i, arguments := range calls {
			e.Call(fmt.Sprint("call_", i), "read_attachment", arguments)
		}
		e.Finish()
	})
	ids := w.attach("", fileOf("long.txt", []byte(strings.Repeat("乾草。", 66_666)+"The needle\nis here.")), fileOf("short.txt", []byte("whole")))
	forecast := must(w.Attachments.Forecast(protocol.Forecast{Model: "mock/m1", Attachments: ids}))(t)
	assert.Equal(t, []bool{true, false}, []bool{forecast[0].Partial, forecast[1].Partial})

	page := w.page(w.say(protocol.Send{Text: "Find it", Attachments: ids}))
	assert.Equal(t, []string{"long.txt"}, noticed(page, timeline.FilesInPart))
	assert.Equal(t, []timeline.CallState{timeline.CallDone, timeline.CallDone, timeline.CallFailed}, states(page), "with no card")
	messages := w.lastRequest().Messages
	assert.Regexp(t, `Cut at byte \d+ of 600013`, messages[1].Content)
	assert.NotContains(t, messages[1].Content, "needle")
	assert.Regexp(t, `(?s)At byte 599\d+.*needle\nis here`, messages[3].Content)
	assert.Equal(t, "。The needle\nis here.", messages[4].Content)
}

func TestADocumentIsCutWhenTheServerSaysThatItDoesNotFit(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) {
		if len(e.Request.Body) > 20_000 {
			e.Fail(http.StatusBadRequest, `{"error":{"code":"context_length_exceeded","message":"maximum context length exceeded"}}`)
			return
		}
		brief(e)
	})
	id := w.say(protocol.Send{Text: "Sum up", Attachments: w.attach("", fileOf("report.txt", []byte(strings.Repeat("words ", 15_000))))})
	assert.Equal(t, []string{"report.txt"}, noticed(w.page(id), timeline.FilesInPart))
	assert.Contains(t, w.lastRequest().Tools, "read_attachment")

	w.say(protocol.Send{Conversation: id, Text: "More"})
	assert.Equal(t, timeline.Completed, lastTurn(w.page(id)).Status)
	assert.Contains(t, string(w.lastRequest().Body), "report.txt", "a summarised turn's file can still be read")
	assert.Contains(t, w.lastRequest().Tools, "read_attachment")
}

func TestAModelWithoutVisionIsFlagged(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) {
		if bytes.Contains(e.Request.Body, []byte("image_url")) {
			e.Fail(http.StatusInternalServerError, `{"error":{"message":"image input is not supported"}}`)
			return
		}
		brief(e)
	})
	var moving bytes.Buffer
	require.NoError(t, gif.Encode(&moving, image.NewGray(image.Rect(0, 0, 9, 9)), nil))
	ids := w.attach("", fileOf("cat.gif", moving.Bytes()))
	assert.Equal(t, "image/png", w.chips("")[0].Attachment.Content.Pictures[0].Plain.MIME)
	unseen := func(model string) bool {
		return must(w.Attachments.Forecast(protocol.Forecast{Model: model, Attachments: ids}))(t)[0].Unseen
	}
	assert.False(t, unseen("mock/m1"), "until its server says otherwise")
	page := w.page(w.say(protocol.Send{Text: "What is it?", Attachments: ids}))
	assert.Equal(t, []string{"cat.gif"}, noticed(page, timeline.PicturesUnseen))
	assert.Equal(t, []bool{true, false}, []bool{unseen("mock/m1"), unseen("mock/m2")})
}

func TestAnArchiveGivesItsListingAndMembersAndWritesNone(t *testing.T) {
	w := newWorld(t, brief)
	escape := filepath.Join(t.TempDir(), "escaped.txt")
	inner := zipOf("deep.txt", "two levels down")
	ids := w.attach("", fileOf("all.zip", zipOf(escape, "named outside", "inner.zip", string(inner), "shot.png", string(pngOf(8, 8)), "app", "\x00\x01\x02\x00\x00\x03")))
	assert.Equal(t, 1, w.chips("")[0].Attachment.Content.Unread)
	w.say(protocol.Send{Attachments: ids})
	message := w.lastRequest().Messages[1]
	for _, want := range []string{"named outside", "inner.zip/deep.txt", "two levels down", "- app (6 bytes; not read"} {
		assert.Contains(t, message.Content, want)
	}
	assert.Len(t, message.Images, 1)
	assert.NoFileExists(t, escape)
}

func TestAnArchiveOfThreeLevelsIsRefusedWhole(t *testing.T) {
	w := newWorld(t, brief)
	inner := zipOf("deeper.zip", string(zipOf("deepest.txt", "three levels down")))
	_, err := w.Conversations.Send(protocol.Send{Attachments: w.attach("", fileOf("all.zip", zipOf("a.txt", "fine", "inner.zip", string(inner))))})
	assert.ErrorContains(t, err, "all.zip is past the limit of 2 levels of archives")
}

func TestALostFileDoesNotEndItsConversation(t *testing.T) {
	w := newWorld(t, brief)
	id := w.say(protocol.Send{Text: "a", Attachments: w.attach("", fileOf("a.txt", []byte("apples")))})
	require.NoError(t, os.RemoveAll(w.folders.Attachments()))
	w.say(protocol.Send{Conversation: id, Text: "b"})
	assert.Equal(t, []string{"a.txt"}, noticed(w.page(id), timeline.FilesMissing))
	w.say(protocol.Send{Conversation: id, Text: "c", Attachments: w.attach(id, fileOf("a.txt", []byte("apples")))})
	assert.Contains(t, w.lastRequest().Messages[1].Content, "apples", "attaching it again brings it back")
}

func TestEveryPageOfATIFFIsAPicture(t *testing.T) {
	w := newWorld(t, brief)
	w.say(protocol.Send{Attachments: w.attach("", client.FromPaths([]string{"../attachment/picture/testdata/pages.tiff"})...)})
	message := w.lastRequest().Messages[1]
	assert.Contains(t, message.Content, "[Page 3: a picture]")
	assert.Len(t, slices.Compact(message.Images), 3)
}
