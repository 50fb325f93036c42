package runtime

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/jpeg"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/providertest"
	"parley/internal/secret"
	"parley/internal/server/servertest"
)

const pastedKey = "sk-ant-api03-" + "Zq8xT2mK9vLp4RwN7bYc"

func (p person) readShared(path string, headers ...string) servertest.Answer {
	return must(p.browser.Do(http.MethodGet, path, nil, headers...))(p.t)
}

func (w *world) publish(id string) string {
	return must(w.Shares.Change(protocol.ShareChange{Conversation: id, Public: new(true)}))(w.t).Path
}

func sharedFiles(page string) (paths []string) {
	for _, match := range regexp.MustCompile(`(?:src|href)="(/s/\w+/[^"]+)"`).FindAllStringSubmatch(page, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

func TestAPageOpensOnlyToThoseItIsFor(t *testing.T) {
	w := newWorld(t, echo)
	ann, bob, boss := w.member("ann"), w.member("bob"), w.administrator("boss")
	id := ann.say(protocol.Send{Text: "hello"})
	share := must(ann.Shares.Get(protocol.ID{ID: id}))(t)
	assert.Equal(t, protocol.Share{Path: share.Path, Title: "hello"}, share)
	assert.Regexp(t, `^/s/[A-Z2-7]{26}$`, share.Path)
	statuses := func(path string) (all []int) {
		for _, visitor := range []person{w.stranger(), bob, ann, boss} {
			all = append(all, visitor.readShared(path).StatusCode)
		}
		return all
	}
	private, open, absent := []int{303, 404, 200, 200}, []int{200, 200, 200, 200}, []int{303, 404, 404, 404}
	assert.Equal(t, private, statuses(share.Path))
	assert.Equal(t, absent, statuses("/s/"+id))
	assert.Equal(t, bob.readShared("/s/"+id).Text, bob.readShared(share.Path).Text)
	assert.Equal(t, "/sign-in?next="+url.QueryEscape(share.Path), w.stranger().readShared(share.Path).Header.Get("Location"))
	for _, other := range []*world{w, boss.world, bob.world} {
		_, err := other.Shares.Change(protocol.ShareChange{Conversation: id, Public: new(true)})
		assert.True(t, fault.Is(err, fault.NotFound), "only the starter changes it")
	}

	assert.Equal(t, share.Path, ann.publish(id))
	assert.Equal(t, open, statuses(share.Path))
	page := w.stranger().readShared(share.Path, "Accept-Language", "zh-TW,zh;q=0.9")
	assert.Contains(t, page.Text, "使用者")
	assert.Contains(t, page.Text, "m1: hello")
	assert.NotContains(t, page.Text, id)
	for name, value := range map[string]string{"Cache-Control": "no-store", "X-Robots-Tag": "noindex", "Referrer-Policy": "no-referrer", "Content-Security-Policy": "default-src 'none'"} {
		assert.Contains(t, page.Header.Get(name), value)
	}
	fork := must(ann.Conversations.Fork(protocol.Fork{Conversation: id}))(t)
	assert.Equal(t, private, statuses(must(ann.Shares.Get(protocol.ID{ID: fork.ID}))(t).Path))

	must(w.Accounts.Change(protocol.AccountChange{ID: ann.id, Disabled: new(true)}))(t)
	assert.Equal(t, []int{303, 404, 303, 404}, statuses(share.Path))
	must(w.Accounts.Change(protocol.AccountChange{ID: ann.id, Disabled: new(false)}))(t)
	ann = w.as(ann.id)
	require.NoError(t, ann.Conversations.Delete(protocol.ID{ID: id}))
	assert.Equal(t, absent, statuses(share.Path))
}

func TestARestoreOpensNoPageAgain(t *testing.T) {
	w := newWorld(t, echo)
	path := w.publish(w.say(protocol.Send{Text: "hello"}))
	require.NoError(t, w.restore("", w.fetch("/files/backup")))
	assert.Equal(t, http.StatusSeeOther, w.stranger().readShared(path).StatusCode)
	assert.Equal(t, http.StatusOK, w.as(access.House).readShared(path).StatusCode)
}

func TestAPageHasReasoningAndToolsOnlyIfAddedAndEditorsHelpNever(t *testing.T) {
	w := newWorkshop(t, func(e *providertest.Exchange) {
		if strings.HasSuffix(lastMessage(e.Request), "fail") {
			e.Fail(http.StatusBadRequest, `{"error":{"message":"org-private said no"}}`)
			return
		}
		e.Reasoning("Pondering.")
		obedient(e)
	})
	id := w.ask("current_time;old_a;old_b")
	w.say(protocol.Send{Conversation: id, Text: "fail"})
	path := w.publish(id)
	shown := func(change protocol.ShareChange) (has []string) {
		change.Conversation = id
		must(w.Shares.Change(change))(t)
		page := w.stranger().readShared(path).Text
		for _, text := range []string{"The reply failed", "Pondering", "<summary>current_time", "org-private", "box__act", "read_page"} {
			if strings.Contains(page, text) {
				has = append(has, text)
			}
		}
		assert.Equal(t, page, w.export(id, "shared"))
		assert.Equal(t, page, strings.Replace(must(w.Shares.Preview(protocol.SharePart{Conversation: id}))(t).HTML, "<base target=\"_blank\">\n", "", 1))
		return has
	}
	assert.Equal(t, []string{"The reply failed"}, shown(protocol.ShareChange{}))
	assert.Equal(t, []string{"The reply failed", "Pondering"}, shown(protocol.ShareChange{Reasoning: new(true)}))
	assert.Equal(t, []string{"The reply failed", "<summary>current_time", "org-private"}, shown(protocol.ShareChange{Reasoning: new(false), Tools: new(true)}))
}

func TestKeysAreMaskedAllOverAPage(t *testing.T) {
	const held = "correct-horse"
	w := newWorld(t, func(e *providertest.Exchange) {
		e.Reasoning(pastedKey)
		if e.Request.Messages[len(e.Request.Messages)-1].Role == "user" {
			e.Call("1", "current_time", `{"zone":"`+pastedKey+`"}`)
		}
		e.Text("**Kept** `" + pastedKey + "` [" + held + "](https://a.test/?k=" + pastedKey + ") ![](https://a.test/p.png)")
		e.Finish()
	})
	must(w.Providers.Add(protocol.AddProvider{Draft: provider.Draft{Name: "other", Kind: provider.Compatible, URL: w.model.URL, Key: held}}))(t)
	files := w.attach("", fileOf(pastedKey+".txt", []byte("a "+held+" b "+pastedKey)))
	id := w.say(protocol.Send{Text: "Why will the server not take " + pastedKey + " or " + held, Attachments: files})
	path := must(w.Shares.Change(protocol.ShareChange{Conversation: id, Public: new(true), Reasoning: new(true), Tools: new(true)}))(t).Path
	w.restart()

	page := w.stranger().readShared(path).Text
	file := w.stranger().readShared(sharedFiles(page)[0])
	masked := "a " + secret.Mask + " b " + secret.Mask
	assert.Equal(t, masked, file.Text)
	saved := w.export(id, "shared")
	assert.Contains(t, saved, base64.StdEncoding.EncodeToString([]byte(masked)))
	for _, text := range []string{page, saved, file.Header.Get("Content-Disposition")} {
		assert.NotContains(t, text, "api03")
		assert.NotContains(t, text, held)
	}
	assert.Contains(t, page, "<strong>Kept</strong>")
	assert.NotContains(t, page, "<img")
}

func TestALinkReachesOnlyCleanCopiesOfTheFilesOnItsPage(t *testing.T) {
	w := newWorld(t, brief)
	var plain bytes.Buffer
	require.NoError(t, jpeg.Encode(&plain, image.NewGray(image.Rect(0, 0, 8, 4)), nil))
	photo := slices.Concat(plain.Bytes()[:2], []byte("\xff\xe1\x00\x0dGPSLatitude"), plain.Bytes()[2:])
	id := w.say(protocol.Send{Text: "look", Attachments: w.attach("",
		fileOf("photo.jpg", photo), fileOf("all.zip", zipOf("photo.jpg", string(photo), "a.txt", "packed")), fileOf("page.html", []byte("<script>hit()</script>")),
	)})
	w.attach(id, fileOf("unsent.txt", []byte("not yet")))
	path := w.publish(id)
	files := sharedFiles(w.stranger().readShared(path).Text)
	require.Len(t, files, 3)
	for i, want := range [][2]string{{"image/jpeg", "inline; filename=photo.jpg"}, {"text/plain", "attachment; filename=all.zip.txt"}, {"text/plain", "attachment; filename=page.html.txt"}} {
		file := w.stranger().readShared(files[i])
		assert.Contains(t, file.Header.Get("Content-Type"), want[0])
		assert.Equal(t, want[1], file.Header.Get("Content-Disposition"))
		assert.Contains(t, file.Header.Get("Content-Security-Policy"), "sandbox")
		assert.Equal(t, "no-store", file.Header.Get("Cache-Control"))
		assert.NotContains(t, file.Text, "GPS")
	}
	for _, other := range []string{"/1-0/3", "/1-0/-1", "/0-0/0", "/1-1/0", "/x/original"} {
		assert.Equal(t, http.StatusNotFound, w.stranger().readShared(path+other).StatusCode, other)
	}

	first := w.page(id)
	w.say(protocol.Send{Conversation: id, Text: "again", Replaces: lastTurn(first).ID, Without: []string{first.Items[0].Attachments[2].ID}})
	assert.NotContains(t, w.stranger().readShared(path).Text, "page.html")
	assert.Equal(t, http.StatusNotFound, w.stranger().readShared(files[2]).StatusCode)
	must(w.Shares.Change(protocol.ShareChange{Conversation: id, Public: new(false)}))(t)
	assert.Equal(t, http.StatusSeeOther, w.stranger().readShared(files[0]).StatusCode)
}

func TestAReplyIsOnItsPageOnlyOnceItIsWhole(t *testing.T) {
	w := newWorld(t, echo)
	id := must(w.Conversations.Send(protocol.Send{Text: "stall"}))(t).Conversation.ID
	w.untilText(id, "m1: stall")
	path := w.publish(id)
	assert.Regexp(t, `stall</div>\n<p class="note">Still replying`, w.stranger().readShared(path).Text)
	require.NoError(t, w.Conversations.Stop(protocol.ID{ID: id}))
	w.settle(id)
	assert.Contains(t, w.stranger().readShared(path).Text, "m1: stall")
}

func TestALongPageComesInParts(t *testing.T) {
	w := newWorld(t, brief)
	id := w.say(protocol.Send{Text: "first"})
	page := w.export(id, "json")
	// Imported, since no model would take so much.
	long := strings.Replace(page, `"text":"first"`, `"text":"`+strings.Repeat("word ", 215_000)+`"`, 1)
	require.NoError(t, w.Conversations.Delete(protocol.ID{ID: id}))
	id = w.importFile(long).Conversation
	path := w.publish(id)

	first := w.stranger().readShared(path).Text
	assert.NotContains(t, first, `class="prose"`)
	assert.Contains(t, first, `<a rel="next" href="`+path+`?from=1-0">`)
	assert.Equal(t, "1-0", must(w.Shares.Preview(protocol.SharePart{Conversation: id}))(t).Next)
	second := w.stranger().readShared(path + "?from=1-0").Text
	assert.Contains(t, second, `class="prose"`)
	assert.NotContains(t, second, "word word")
	assert.NotContains(t, second, `rel="next"`)
	assert.Regexp(t, `word </div>\n.*\n<div class="prose"`, w.export(id, "shared")[1<<20:])
}

func TestAPageLinksNoMaskedAddressAndNamesAShippedAgentInItsLanguage(t *testing.T) {
	w := newWorld(t, echo)
	const address = "https://docs.google.com/document/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit"
	path := w.publish(w.say(protocol.Send{Text: "See " + address + " or [this](" + address + ") or https://a.test/b"}))
	page := w.stranger().readShared(path, "Accept-Language", "zh-TW").Text
	assert.Contains(t, page, "m1: See https://docs.google.com/document/d/"+secret.Mask+` or this or <a href="https://a.test/b">`)
	assert.NotContains(t, page, "Assistant")
}

func TestTheStarterGetsAPagesFilesAsItsReadersDo(t *testing.T) {
	w := newWorld(t, echo)
	id := w.say(protocol.Send{Text: "hi", Attachments: w.attach("", fileOf("a.html", []byte("use "+pastedKey)))})
	files := must(w.Shares.Preview(protocol.SharePart{Conversation: id}))(t).Files
	require.Len(t, files, 1)
	assert.Equal(t, "a.html.txt", files[0].Name)
	served := w.stranger().readShared(sharedFiles(w.stranger().readShared(w.publish(id)).Text)[0]).Text
	assert.Contains(t, served, secret.Mask)
	assert.Equal(t, served, w.as(access.House).readShared(files[0].Address).Text)
	for _, other := range []person{w.member("bob"), w.administrator("boss")} {
		assert.NotEqual(t, http.StatusOK, other.readShared(files[0].Address).StatusCode)
	}
}
