package wire

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"parley/internal/fault"
	"parley/internal/provider"
	"parley/internal/timeline"
)

const (
	attempts     = 4
	firstBackoff = 500 * time.Millisecond
	// longestWait is the longest Retry-After that is waited out rather than reported.
	longestWait = time.Minute
	// Models think in silence, and a laptop reads a long prompt slowly.
	remoteIdle = 10 * time.Minute
	localIdle  = 30 * time.Minute
	// finishedIdle is the wait for token counts after a reply's last word.
	finishedIdle = 3 * time.Second
)

var errStalled = errors.New("no data arrived for a long time")

// format is one wire format.
type format struct {
	// write has the format's SDK make the request through client.
	write func(ctx context.Context, c *call, client *http.Client) error
	read  func(*transcript) decoder
}

// decoder turns one response into a transcript.
type decoder interface {
	// event takes the data of one server-sent event. It returns io.EOF after the last.
	event(data []byte) error
	// whole takes the body of a response that was not streamed.
	whole(body []byte) error
	// end is called once, however the response ended.
	end()
}

var formats = map[provider.Kind]format{
	provider.Anthropic:  {writeAnthropic, newAnthropicDecoder},
	provider.OpenAI:     {writeResponses, newResponsesDecoder},
	provider.Gemini:     {writeGemini, newGeminiDecoder},
	provider.Compatible: {writeChat, newChatDecoder},
}

// call is one Stream in progress.
type call struct {
	Request
	endpoint Endpoint
	format   format
	url      string
	producer string
	conceded concession
	// unable is what the server has said that the model cannot do at all.
	unable   concession
	withheld []string
}

// Stream asks for one reply and passes its text to sink as it arrives. Passing
// faults are retried until the first text. The error is ctx's or a *fault.Error.
func Stream(ctx context.Context, endpoint Endpoint, request Request, sink Sink) (Reply, error) {
	c, err := newCall(endpoint, request)
	if err != nil {
		return Reply{}, err
	}
	for attempt := 1; ; {
		heard := &transcript{sink: sink}
		refusal, err := c.metered(ctx, heard)
		if refusal != nil {
			return Reply{}, refusal
		}
		reply := heard.reply(c.producer, c.Model.Price, err == nil)
		c.annotate(&reply)
		if err == nil {
			if c.concedes(noTools) {
				toolless.Store(c.producer, true)
			}
			if c.unable&noPictures != 0 {
				sightless.Store(c.producer, true)
			}
			return reply, nil
		}
		if ctx.Err() != nil {
			return reply, ctx.Err()
		}
		failed := asFailure(err)
		if !heard.delivered && c.concede(ctx, failed) {
			continue
		}
		cause := failed.explain(endpoint, c.url, c.Model.ID)
		wait := failed.waitAfter(attempt)
		if heard.delivered || !failed.passing || attempt == attempts || wait > longestWait {
			return reply, cause
		}
		attempt++
		sink.Retrying(timeline.Activity{
			Kind: timeline.Retrying, Attempt: attempt, Attempts: attempts,
			At: timeline.Time(time.Now().Add(wait).UnixMilli()), Cause: cause,
		})
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		}
	}
}

func newCall(endpoint Endpoint, request Request) (*call, error) {
	format, known := formats[endpoint.Kind]
	if !known {
		return nil, fault.New(fault.Invalid, "%s has the unknown kind %q. Remove it and add it again.", endpoint.Name, endpoint.Kind).
			With("detail", "unknown kind "+string(endpoint.Kind))
	}
	url, err := provider.APIURL(endpoint.Kind, endpoint.URL, provider.ChatPath(endpoint.Kind, request.Model.ID))
	if err != nil {
		return nil, err
	}
	producer := producerOf(endpoint.Provider, request.Model.ID)
	c := &call{Request: request, endpoint: endpoint, format: format, url: url, producer: producer}
	if _, known := toolless.Load(producer); known {
		c.conceded = noTools
	}
	return c, nil
}

func producerOf(p provider.Provider, model string) string {
	return p.ID + " " + string(p.Kind) + " " + provider.Origin(p.URL) + " " + model
}

// annotate adds to a reply what only its request knows.
func (c *call) annotate(reply *Reply) {
	recallQueries(reply.Parts, c.Messages)
	reply.Withheld, reply.Blind = c.withheld, c.concedes(noPictures)
	if !c.ToolsOff {
		reply.LeftOut = c.offer().leftOut
		reply.NoTools = c.concedes(noTools) && (len(c.Tools) > 0 || c.Search)
	}
}

func (f *failure) waitAfter(attempt int) time.Duration {
	if f.retryAfter != nil {
		return *f.retryAfter
	}
	wait := firstBackoff << (attempt - 1)
	if f.code == fault.RateLimited {
		wait *= 2
	}
	return wait + rand.N(wait/4)
}

// try makes one attempt.
func (c *call) try(ctx context.Context, heard *transcript) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	request, err := c.compose(ctx)
	if err != nil {
		return err
	}
	idle := remoteIdle
	if c.endpoint.Local {
		idle = localIdle
	}
	watchdog := time.AfterFunc(idle, func() { cancel(errStalled) })
	defer watchdog.Stop()

	response, err := c.endpoint.send(request)
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		body := bufio.NewReader(watchedReader{&boundedReader{response.Body, maxReply, heard}, func() {
			if heard.finished {
				idle = finishedIdle
			}
			watchdog.Reset(idle)
		}})
		if err = decode(body, c.format.read(heard), heard); err == nil {
			// Reading to the end frees the connection for the next request.
			watchdog.Reset(50 * time.Millisecond)
			_, _ = io.CopyN(io.Discard, response.Body, 4096)
		}
	}
	if err != nil && errors.Is(context.Cause(ctx), errStalled) {
		return &failure{code: fault.StreamSilent, cause: errStalled}
	}
	return err
}

type watchedReader struct {
	io.Reader
	beforeRead func()
}

func (r watchedReader) Read(p []byte) (int, error) {
	r.beforeRead()
	return r.Reader.Read(p)
}

// decode reads a response, and returns nil only if it held a finished reply.
func decode(body *bufio.Reader, d decoder, heard *transcript) error {
	err := readBody(body, d)
	d.end()
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed
	}
	switch {
	case heard.verdict != nil:
		return heard.verdict
	case !heard.finished:
		return &failure{code: fault.StreamCut, passing: true, cause: err}
	case heard.empty():
		return &failure{code: fault.EmptyReply}
	default:
		return nil
	}
}
