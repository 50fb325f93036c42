package providertest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// Exchange is one chat request and the means to answer it. Each write is flushed.
type Exchange struct {
	Request Request
	// Cost, if set, is reported in dollars with the usage.
	Cost float64

	writer http.ResponseWriter
	done   <-chan struct{}
	chunks int
	calls  int
}

// Text sends a piece of the answer.
func (e *Exchange) Text(text string) { e.delta("content", text) }

// Reasoning sends a piece of reasoning.
func (e *Exchange) Reasoning(text string) { e.delta("reasoning_content", text) }

// Call sends a whole tool call. Its arguments need not be valid JSON.
func (e *Exchange) Call(id, name, arguments string) {
	e.delta("tool_calls", []map[string]any{{
		"index": e.calls, "id": id, "type": "function",
		"function": map[string]string{"name": name, "arguments": arguments},
	}})
	e.calls++
}

// Finish ends the reply properly. Its usage is 10 tokens in, and one out for each piece sent.
func (e *Exchange) Finish() {
	if e.calls > 0 {
		e.finish("tool_calls")
	} else {
		e.finish("stop")
	}
}

// Truncate ends the reply as the output limit would.
func (e *Exchange) Truncate() { e.finish("length") }

// Fail answers with an error instead of a stream. It asks for no wait before a
// retry, which keeps tests quick, unless Header says otherwise.
func (e *Exchange) Fail(status int, body string) {
	e.Header().Set("Content-Type", "application/json")
	if e.Header().Get("Retry-After") == "" {
		e.Header().Set("Retry-After", "0")
	}
	e.writer.WriteHeader(status)
	_, _ = io.WriteString(e.writer, body)
}

// Header is the response's header, until the first write.
func (e *Exchange) Header() http.Header { return e.writer.Header() }

// Done is closed when the client has gone away or the test has ended.
func (e *Exchange) Done() <-chan struct{} { return e.done }

func (e *Exchange) delta(field string, value any) {
	quoted, _ := json.Marshal(value)
	e.chunks++
	e.send(fmt.Sprintf(`{"object":"chat.completion.chunk","choices":[{"index":0,"delta":{%q:%s}}]}`, field, quoted))
}

func (e *Exchange) finish(reason string) {
	cost := ""
	if e.Cost > 0 {
		cost = fmt.Sprintf(`,"cost":%g`, e.Cost)
	}
	e.send(fmt.Sprintf(`{"object":"chat.completion.chunk","choices":[{"index":0,"delta":{},"finish_reason":%q}],`+
		`"usage":{"prompt_tokens":10,"completion_tokens":%d%s}}`, reason, e.chunks, cost))
	e.send("[DONE]")
}

func (e *Exchange) send(data string) {
	_, _ = io.WriteString(e.writer, "data: "+data+"\n\n")
	_ = http.NewResponseController(e.writer).Flush()
}
