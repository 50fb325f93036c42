//go:build linux

package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const longReplyChunks = 5000

// What the scripted model is asked, and how every answer ends.
const (
	askForLine  = "hi"
	askForBurst = "Reply at once."
	askForPaced = "Reply at a pace."
	lastWords   = "That is all."
)

// scriptedModel is a Chat Completions server. It reads no more of a request
// than its prompt, so that it treats every client alike.
func scriptedModel() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"object":"list","data":[{"id":"m1","object":"model"}]}`)
	})
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		paced := strings.Contains(string(body), askForPaced)
		chunks := 1
		if paced || strings.Contains(string(body), askForBurst) {
			chunks = longReplyChunks
		}
		w.Header().Set("Content-Type", "text/event-stream")
		send := func(fields string) {
			_, _ = io.WriteString(w, event(fields))
			_ = http.NewResponseController(w).Flush()
		}
		const piece = `"choices":[{"index":0,"delta":{"content":%q}}]`
		for i := range chunks - 1 {
			send(fmt.Sprintf(piece, fmt.Sprintf("word%d ", i)))
			if paced {
				time.Sleep(time.Millisecond)
			}
		}
		send(fmt.Sprintf(piece, lastWords))
		_, _ = io.WriteString(w, lastEvents("stop", chunks))
	})
	return mux
}

func event(fields string) string {
	return `data: {"id":"c1","object":"chat.completion.chunk","created":1,"model":"m1",` + fields + "}\n\n"
}

func lastEvents(finishReason string, tokens int) string {
	const finish = `"choices":[{"index":0,"delta":{},"finish_reason":%q}],"usage":{"prompt_tokens":10,"completion_tokens":%d}`
	return event(fmt.Sprintf(finish, finishReason, tokens)) + "data: [DONE]\n\n"
}

// checkAnswer makes sure that a run did the work that it is credited with.
func checkAnswer(answer, prompt string) error {
	words := longReplyChunks - 1
	if prompt == askForLine {
		words = 0
	}
	if !strings.Contains(answer, lastWords) || strings.Count(answer, "word") < words {
		return fmt.Errorf("the answer is not whole: %.300q", answer)
	}
	return nil
}
