package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// farewellLimit bounds the request that ends a session.
const farewellLimit = time.Second

func (l *link) httpClient() *http.Client { return &http.Client{Transport: l} }

// RoundTrip adds the server's secrets to a request, which may go to its origin only.
func (l *link) RoundTrip(request *http.Request) (*http.Response, error) {
	in := l.instance
	if other := origin(request.URL.String()); other != origin(in.server.URL) {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, fmt.Errorf("it points to another origin, %s; if you trust that one, make it the server's address", other)
	}
	// The SDK detaches some requests from every context.
	ctx, cancel := context.WithCancel(request.Context())
	detach := context.AfterFunc(l.life, func() {
		if request.Method == http.MethodDelete {
			time.AfterFunc(farewellLimit, cancel)
		} else {
			cancel()
		}
	})
	release := func() { detach(); cancel() }

	response, err := l.authorized(request.WithContext(ctx))
	answer := tapOf(ctx)
	if answer != nil && ctx.Err() == nil && (err != nil || l.refused.Load() || endsSession(response.StatusCode)) {
		answer.update(func() { answer.broken = true })
	}
	if err != nil {
		release()
		return nil, err
	}
	if request.Method == http.MethodPost {
		l.status.Store(int32(response.StatusCode))
	}
	if response.StatusCode != http.StatusOK {
		answer = nil
	}
	// The SDK bounds each event of a stream, but reads any other body whole.
	endless := strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") && response.StatusCode == http.StatusOK
	response.Body = &responseBody{ReadCloser: response.Body, link: l, tap: answer, endless: endless, release: release}
	return response, nil
}

// endsSession reports whether a status is what servers answer to a session that they have forgotten.
func endsSession(status int) bool {
	return status == http.StatusBadRequest || status == http.StatusNotFound
}

// authorized sends a request with the access token, and renews a token that is refused.
func (l *link) authorized(request *http.Request) (*http.Response, error) {
	in, ctx := l.instance, request.Context()
	var token string
	var err error
	if l.secrets.Headers["Authorization"] == "" {
		if token, err = in.tokens.access(ctx, ""); err != nil {
			return nil, err
		}
	}
	response, err := l.send(request, token)
	if err == nil && response.StatusCode == http.StatusUnauthorized && token != "" {
		if token, err = in.tokens.access(ctx, token); err != nil {
			_ = response.Body.Close()
			return nil, err
		}
		if token != "" {
			_ = response.Body.Close()
			if answer := tapOf(ctx); answer != nil && answer.once {
				return nil, errors.New("it refused an old sign-in, which has now been renewed, so the call can be made again")
			}
			if request.GetBody != nil {
				request.Body, _ = request.GetBody()
			}
			response, err = l.send(request, token)
		}
	}
	if err != nil {
		return nil, err
	}
	challenge := response.Header.Values("WWW-Authenticate")
	lacksScope := response.StatusCode == http.StatusForbidden && strings.Contains(strings.Join(challenge, ""), "insufficient_scope")
	// A server may refuse its optional stream and still answer requests.
	optional := request.Method != http.MethodPost && l.status.Load() != 0
	if (response.StatusCode == http.StatusUnauthorized || lacksScope) && !optional {
		l.refused.Store(true)
		in.mu.Lock()
		in.challenge = challenge
		in.mu.Unlock()
	}
	return response, nil
}

func (l *link) send(request *http.Request, token string) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range l.secrets.Headers {
		if request.Header.Get(name) == "" {
			request.Header.Set(name, value)
		}
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	request.URL.RawQuery = mapQuery(request.URL.RawQuery, func(name, value string) string {
		return cmp.Or(value, l.secrets.Query[name])
	})
	return l.instance.pool.transport.RoundTrip(request)
}

type responseBody struct {
	io.ReadCloser
	link    *link
	tap     *tap
	endless bool
	release func()
	size    int
}

func (b *responseBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.size += n
	switch {
	case b.size > maxFrame && !b.endless:
		b.link.cut(errTooLarge)
		return 0, errTooLarge
	case b.size <= maxFrame && b.tap != nil:
		b.tap.update(func() { b.tap.body = append(b.tap.body, p[:n]...) })
	}
	return n, err
}

func (b *responseBody) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}
