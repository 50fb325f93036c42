package wire

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"

	"parley/internal/fault"
	"parley/internal/provider"
)

const (
	maxErrorBody = 64 << 10
	maxRedirects = 5
	// sdkAddress is the base address that the SDKs are told. Nothing is sent there.
	sdkAddress = "https://sdk.invalid/"
)

var errRecorded = errors.New("request recorded")

// unescapeHTML undoes the escapes with which the SDKs would rewrite opaque
// fields. An escaped backslash is matched first, so that it starts no escape.
var unescapeHTML = strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&", `\u2028`, "\u2028", `\u2029`, "\u2029")

// recorder is the transport of an SDK: it keeps the request and sends nothing.
type recorder struct {
	header http.Header
	body   string
}

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	defer func() { _ = request.Body.Close() }()
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	r.header, r.body = request.Header.Clone(), unescapeHTML.Replace(string(body))
	return nil, errRecorded
}

// record returns the chat request as its SDK writes it.
func (c *call) record(ctx context.Context) (recorder, error) {
	var written recorder
	if err := c.format.write(ctx, c, &http.Client{Transport: &written}); written.body == "" {
		return written, fmt.Errorf("write the request: %w", err)
	}
	return written, nil
}

func (c *call) compose(ctx context.Context) (*http.Request, error) {
	written, err := c.record(ctx)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, strings.NewReader(written.body))
	if err != nil {
		return nil, err
	}
	request.Header = written.header
	request.Header.Set("Accept", "application/json, text/event-stream")
	return request, nil
}

// send adds the key, and returns a response only if it is a success.
func (e Endpoint) send(request *http.Request) (*http.Response, error) {
	e.authorize(request.Header)
	var client http.Client
	if e.HTTP != nil {
		client = *e.HTTP
	}
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		// net/http would carry the key's header, and the conversation, anywhere.
		sameOrigin := next.URL.Scheme == request.URL.Scheme && next.URL.Host == request.URL.Host
		if !sameOrigin || next.Method != request.Method || len(via) > maxRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, e.unreachable(err)
	}
	if response.StatusCode/100 == 2 {
		return response, nil
	}
	defer func() { _ = response.Body.Close() }()
	if target, err := response.Location(); err == nil && response.StatusCode/100 == 3 {
		detail := "redirected to " + target.Scheme + "://" + target.Host + target.EscapedPath()
		return nil, &failure{code: fault.WrongAddress, status: response.StatusCode, detail: detail}
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody))
	failed := reported(response.StatusCode, body)
	if wait, given := retryAfter(response.Header); given {
		failed.retryAfter = &wait
	}
	return nil, failed
}

func (e Endpoint) authorize(header http.Header) {
	header.Set("User-Agent", "Parley")
	// The SDKs describe the machine and themselves to their makers.
	maps.DeleteFunc(header, func(name string, _ []string) bool {
		return strings.HasPrefix(name, "X-Stainless-") || name == "X-Goog-Api-Client"
	})
	header.Del("Authorization")
	header.Del("X-Goog-Api-Key")
	if e.Kind == provider.Anthropic && header.Get("Anthropic-Version") == "" {
		header.Set("Anthropic-Version", "2023-06-01")
	}
	switch {
	case e.Key == "":
	case e.Kind == provider.Anthropic:
		header.Set("X-Api-Key", e.Key)
	case e.Kind == provider.Gemini:
		header.Set("X-Goog-Api-Key", e.Key)
	case e.Preset == provider.PresetAzure:
		header.Set("Api-Key", e.Key)
	default:
		header.Set("Authorization", "Bearer "+e.Key)
	}
}

// unreachable describes a request that got no answer. It is worth repeating
// only where that is quick and could end differently.
func (e Endpoint) unreachable(err error) *failure {
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed
	}
	// The endpoint's own transport may know better.
	if known, ok := errors.AsType[*fault.Error](err); ok && known.Code == fault.ContextFull {
		return &failure{code: known.Code, detail: known.Message}
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	failed := &failure{code: fault.Unreachable, detail: err.Error(), passing: true}
	if _, plain := errors.AsType[tls.RecordHeaderError](err); plain || errors.Is(err, http.ErrSchemeMismatch) {
		return &failure{code: fault.WrongAddress, detail: "the server does not speak HTTPS"}
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, unknownHost := errors.AsType[*net.DNSError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	operation, isOperation := errors.AsType[*net.OpError](err)
	notRunning := e.Local && isOperation && operation.Op == "dial"
	if untrusted || unknownHost || notRunning || (isNetwork && network.Timeout()) {
		failed.passing = false
	}
	return failed
}
