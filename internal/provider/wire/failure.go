package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"parley/internal/fault"
)

// failure is why an attempt failed, before it is put into words.
type failure struct {
	code   fault.Code
	status int
	// detail is what the provider said. It may hold the key.
	detail string
	// clues is detail with the provider's codes, in lower case.
	clues      string
	passing    bool
	retryAfter *time.Duration
	cause      error
}

func (f *failure) Error() string { return string(f.code) }

func asFailure(err error) *failure {
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed
	}
	return &failure{code: fault.Internal, cause: err}
}

// errorBody covers the ways in which services describe an error.
type errorBody struct {
	Error   json.RawMessage
	Detail  json.RawMessage
	Message json.RawMessage
	Code    json.RawMessage
	Object  string
	Type    string
	Status  string
	Param   string
	Details []struct{ Reason, RetryDelay string }
	// Metadata is where OpenRouter quotes the upstream provider.
	Metadata struct{ Raw string }
}

// firstObject unwraps the array in which Gemini may put an error.
func firstObject(body []byte) []byte {
	var list []json.RawMessage
	if bytes.HasPrefix(body, []byte("[")) && json.Unmarshal(body, &list) == nil && len(list) > 0 {
		return list[0]
	}
	return body
}

// reportedIn returns the error that a successful response holds, if it is one.
func reportedIn(body []byte) *failure {
	var parsed errorBody
	if unmarshal(firstObject(body), &parsed) != nil || (!present(parsed.Error) && parsed.Object != "error") {
		return nil
	}
	return reported(0, body)
}

// reported reads an error body. The status is 0 for an error inside a stream.
func reported(status int, body []byte) *failure {
	body = firstObject(bytes.TrimSpace(body))
	var outer, inner errorBody
	structured := unmarshal(body, &outer) == nil
	_ = unmarshal(outer.Error, &inner)
	isPage := bytes.HasPrefix(body, []byte("<"))

	failed := &failure{status: status}
	switch {
	case structured && bytes.HasPrefix(outer.Error, []byte("{")):
		failed.detail = strings.TrimSpace(wording(inner.Message) + " " + inner.Metadata.Raw)
	case structured:
		failed.detail = cmp.Or(wording(outer.Message), wording(outer.Error), wording(outer.Detail))
	case !isPage:
		failed.detail = string(body)
	}
	code := cmp.Or(wording(inner.Code), wording(outer.Code))
	clues := []string{failed.detail, code, inner.Type, outer.Type, inner.Status, inner.Param, outer.Param}
	for _, detail := range inner.Details {
		clues = append(clues, detail.Reason)
		if wait, err := time.ParseDuration(detail.RetryDelay); err == nil && wait >= 0 {
			failed.retryAfter = &wait
		}
	}
	failed.clues = strings.ToLower(strings.Join(clues, " "))
	if number, err := strconv.Atoi(code); status == 0 && err == nil && number >= 400 && number < 600 {
		failed.status = number
	}
	failed.code = classify(failed.status, failed.clues, isPage)
	failed.passing = failed.code == fault.RateLimited || failed.code == fault.ProviderDown
	return failed
}

// wording returns a JSON string's text, or any other value as it is written.
func wording(value json.RawMessage) string {
	var text string
	if !present(value) || json.Unmarshal(value, &text) == nil {
		return text
	}
	return string(value)
}

func mentions(text string, phrases ...string) bool {
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}

// classify names an error. Words count for more than the status, on which services disagree.
func classify(status int, clues string, isPage bool) fault.Code {
	switch {
	case status == http.StatusProxyAuthRequired:
		return fault.Unreachable
	case status == http.StatusPaymentRequired,
		mentions(clues, "insufficient_quota", "credit balance", "insufficient balance", "insufficient credits",
			"billing_error", "billing_hard_limit", "available credits", "any credits"):
		return fault.OutOfCredit
	case status == http.StatusTooManyRequests && !mentions(clues, "request too large"):
		return fault.RateLimited
	case status == http.StatusRequestEntityTooLarge,
		mentions(clues, "context_length", "context length", "context window", "context size", "context limit",
			"context_size", "prompt is too long", "input is too long", "maximum prompt length", "request too large",
			"exceeds the maximum number of tokens", "reduce the length", "too large for model"):
		return fault.ContextFull
	case mentions(clues, "api_key_invalid", "invalid_api_key", "api key not valid", "incorrect api key",
		"invalid api key", "api key expired", "authentication_error"):
		return fault.BadKey
	case status != http.StatusUnauthorized && namesMissingModel(status, clues):
		return fault.UnknownModel
	case mentions(clues, "content_filter", "content_policy", "content management policy", "invalid_prompt", "flagged"):
		return fault.Refused
	case status == http.StatusUnauthorized:
		return fault.BadKey
	case status == http.StatusForbidden && !isPage && !mentions(clues, "country", "region", "location"):
		return fault.BadKey
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status == http.StatusNotImplemented,
		isPage && status < 500 && status != http.StatusRequestTimeout:
		return fault.WrongAddress
	case status == 0 && mentions(clues, "rate_limit", "rate limit", "resource_exhausted", "too_many_requests"):
		return fault.RateLimited
	case status == 0 && mentions(clues, "unexpected endpoint"): // LM Studio says so with a 200.
		return fault.WrongAddress
	case status == 0 && mentions(clues, "invalid_request", "invalid_argument"):
		return fault.Rejected
	case status == 0, status >= 500, status == http.StatusRequestTimeout, status == http.StatusConflict:
		return fault.ProviderDown
	default:
		return fault.Rejected
	}
}

func namesMissingModel(status int, clues string) bool {
	if mentions(clues, "model_not_found", "deploymentnotfound", "model_decommissioned", "invalid_model", "invalid model",
		"unknown model", "not a valid model", "model not exist", "model not found", "no endpoints found for") {
		return true
	}
	if !strings.Contains(clues, "model") || mentions(clues, "invalid url", "cannot get", "cannot post", "route ") {
		return false
	}
	return (status == http.StatusNotFound || status == 0) && mentions(clues, "not found", "not_found", "does not exist", "no longer") ||
		status == http.StatusBadRequest && mentions(clues, "does not exist", "' not found")
}

func retryAfter(header http.Header) (time.Duration, bool) {
	const year = 365 * 24 * time.Hour
	for _, field := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if count, err := strconv.ParseFloat(header.Get(field.name), 64); err == nil && count >= 0 {
			return time.Duration(min(count*float64(field.unit), float64(year))), true
		}
	}
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(at), 0), true
	}
	return 0, false
}
