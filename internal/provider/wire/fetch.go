package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"parley/internal/fault"
	"parley/internal/provider"
)

// Fetch decodes the JSON at a reference below the endpoint's API root. It
// posts body unless that is nil, tries once, and fails as Stream does.
func Fetch(ctx context.Context, endpoint Endpoint, reference string, body, into any) error {
	address, err := provider.APIURL(endpoint.Kind, endpoint.URL, reference)
	if err != nil {
		return err
	}
	return endpoint.explain(ctx, address, endpoint.fetch(ctx, address, body, into))
}

// Probe checks the key and the address with a chat request that has no
// messages. A server that turns it down for that has accepted both, and
// charges nothing.
func Probe(ctx context.Context, endpoint Endpoint, model string) error {
	address, err := provider.APIURL(endpoint.Kind, endpoint.URL, provider.ChatPath(endpoint.Kind, model))
	if err != nil {
		return err
	}
	body := map[string]any{"model": model, "messages": []any{}}
	var answer struct{ Choices, Content, Output, Candidates json.RawMessage }
	err = endpoint.fetch(ctx, address, body, &answer)
	if err == nil && answer.Choices == nil && answer.Content == nil && answer.Output == nil && answer.Candidates == nil {
		err = &failure{code: fault.WrongAddress}
	}
	if failed, ok := errors.AsType[*failure](err); ok {
		switch failed.code {
		case fault.Rejected, fault.UnknownModel, fault.RateLimited:
			return nil
		}
	}
	return endpoint.explain(ctx, address, err)
}

func (e Endpoint) explain(ctx context.Context, address string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	default:
		return asFailure(err).explain(e, address, "")
	}
}

func (e Endpoint) fetch(ctx context.Context, address string, body, into any) error {
	method, content := http.MethodGet, io.Reader(nil)
	if body != nil {
		method, content = http.MethodPost, bytes.NewReader(marshal(body))
	}
	request, err := http.NewRequestWithContext(ctx, method, address, content)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "application/json")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := e.send(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	whole, err := readAll(response.Body)
	if err != nil {
		return e.unreachable(err)
	}
	whole = bytes.TrimPrefix(whole, byteOrderMark)
	if failed := reportedIn(whole); failed != nil {
		return failed
	}
	if !json.Valid(whole) {
		return &failure{code: fault.WrongAddress}
	}
	return unmarshal(whole, into)
}
