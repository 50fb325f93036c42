package runtime

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/attachment/pdf/pdftest"
	"parley/internal/protocol"
	"parley/internal/provider"
	"parley/internal/provider/providertest"
	"parley/internal/timeline"
)

// addClaude connects a server in Anthropic's format, which gives each request's body to answer.
func (w *world) addClaude(answer func(request string) (status int, body string)) (model string) {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		status, body := http.StatusNotFound, ""
		if r.Method == http.MethodPost {
			status, body = answer(string(request))
		}
		out.WriteHeader(status)
		_, _ = io.WriteString(out, body)
	}))
	w.t.Cleanup(server.Close)
	w.addProvider("maker", provider.Anthropic, server.URL)
	return "maker/claude-test"
}

// keepDecoders spares later runs the compiling of the PDF engine, which is slow under the race detector.
func (w *world) keepDecoders() {
	kept := filepath.Join(os.TempDir(), "parley-test-decoders")
	require.NoError(w.t, os.MkdirAll(kept, 0o700))
	_ = os.Symlink(kept, w.folders.Decoders())
}

func TestAPDFGoesAsItIsOrAsTextAndScansAsPictures(t *testing.T) {
	w := newWorld(t, func(e *providertest.Exchange) {
		if len(e.Request.Messages) == 2 && strings.HasSuffix(lastMessage(e.Request), "The last page?") {
			e.Call("c1", "read_attachment", `{"file":"scan.pdf","picture":21}`)
		}
		brief(e)
	})
	w.keepDecoders()
	var last atomic.Value
	claude := w.addClaude(func(request string) (int, string) {
		if last.Store(request); strings.Contains(request, `"document"`) && strings.Contains(request, "Refuse it") {
			return http.StatusBadRequest, `{"error":{"type":"invalid_request_error","message":"The PDF specified was not valid."}}`
		}
		return http.StatusOK, `{"stop_reason":"end_turn","content":[{"type":"text","text":"Read."}]}`
	})
	id := w.say(protocol.Send{Model: claude, Text: "Read it", Attachments: w.attach("", fileOf("a.pdf", pdftest.Text("First page", "Second page")))})
	assert.Contains(t, last.Load(), `"media_type":"application/pdf"`)
	assert.NotContains(t, last.Load(), "Second page")

	w.say(protocol.Send{Conversation: id, Text: "Refuse it"})
	assert.Equal(t, []string{"a.pdf"}, noticed(w.page(id), timeline.PDFAsText))
	assert.Contains(t, last.Load(), "Second page")

	w.say(protocol.Send{Conversation: id, Model: "mock/m1", Text: "And you?"})
	assert.Contains(t, w.lastRequest().Messages[1].Content, "[Page 2]\nSecond page")

	page := w.page(w.say(protocol.Send{Model: "mock/m1", Text: "The last page?", Attachments: w.attach("", fileOf("scan.pdf", pdftest.Scan(21)))}))
	assert.Contains(t, noticed(page, timeline.FilesInPart), "scan.pdf")
	assert.Equal(t, []timeline.CallState{timeline.CallDone}, states(page))
	messages := w.lastRequest().Messages
	assert.Len(t, messages[1].Images, 19, "one gave way")
	assert.Len(t, messages[len(messages)-1].Images, 1)
}

func TestAProvidersOwnSearchShowsAsAToolWithItsCitations(t *testing.T) {
	w := newWorld(t, echo)
	claude := w.addClaude(func(string) (int, string) {
		return http.StatusOK, `{"stop_reason":"end_turn","content":[{"type":"server_tool_use","id":"s1","name":"web_search","input":{"query":"q"}},` +
			`{"type":"web_search_tool_result","tool_use_id":"s1","content":[{"url":"https://a.test","title":"A"}]},` +
			`{"type":"text","text":"Found.","citations":[{"url":"https://a.test","title":"A"}]}]}`
	})
	items := w.page(w.say(protocol.Send{Model: claude, Text: "Look"})).Items
	require.Len(t, items, 3)
	assert.True(t, items[1].Is(timeline.CallDone) && items[1].Call.ByProvider)
	cited := []timeline.Link{{URL: "https://a.test", Title: "A"}}
	assert.Equal(t, [][]timeline.Link{cited, cited}, [][]timeline.Link{items[1].Links, items[2].Links})
}
