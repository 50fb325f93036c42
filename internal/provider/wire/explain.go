package wire

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode"

	"parley/internal/clip"
	"parley/internal/fault"
)

const (
	maxDetail = 500
	// A shorter key may be a placeholder such as "x", so it is hidden only as a whole word.
	minSecret = 8
)

// explain puts a failure into words. The model is empty when none was asked for.
func (f *failure) explain(endpoint Endpoint, address, model string) *fault.Error {
	code := f.code
	if code == fault.UnknownModel && model == "" {
		code = fault.WrongAddress
	}
	if code == fault.Internal {
		return fault.From(f.cause).With("provider", endpoint.Name)
	}
	address, _, _ = strings.Cut(address, "?")
	cause, next := f.describe(code, endpoint, address, model)
	if f.status != 0 {
		cause += fmt.Sprintf(" (%d)", f.status)
	}
	detail := scrub(f.detail, endpoint.Key)
	if detail != "" {
		cause += ": " + strings.TrimRight(detail, ".")
	}
	explained := fault.New(code, "%s. %s", cause, next).With("provider", endpoint.Name).Because(f.cause)
	if detail != "" {
		explained = explained.With("detail", detail)
	}
	switch code {
	case fault.UnknownModel:
		return explained.With("model", model)
	case fault.WrongAddress, fault.Unreachable:
		return explained.With("url", address)
	default:
		return explained
	}
}

func (f *failure) describe(code fault.Code, endpoint Endpoint, address, model string) (cause, next string) {
	name := endpoint.Name
	switch code {
	case fault.BadKey:
		if endpoint.Key == "" {
			return name + " needs a key", "Add one in Settings → Providers."
		}
		return name + " rejected the key", "Replace it in Settings → Providers."
	case fault.UnknownModel:
		return name + " does not know the model " + model, "Choose another model."
	case fault.WrongAddress:
		return "No model API answers at " + address, "Check the address of " + name + " in Settings → Providers."
	case fault.Unreachable:
		if endpoint.Local {
			return "Could not reach " + name + " at " + address, "Start the server or check its address, then retry."
		}
		return "Could not reach " + name + " at " + address, "Check the network, the proxy and the address, then retry."
	case fault.RateLimited:
		if f.retryAfter != nil && *f.retryAfter >= time.Second {
			return name + " is over its rate limit", fmt.Sprintf("Retry in %s.", f.retryAfter.Round(time.Second))
		}
		return name + " is over its rate limit", "Wait a little, then retry."
	case fault.OutOfCredit:
		return "The account at " + name + " is out of credit", "Add credit there, or choose another provider."
	case fault.ProviderDown:
		return name + " had a server error", "Retry in a moment, or choose another model."
	case fault.Refused:
		return "The model at " + name + " refused to answer", "Rephrase the message, or choose another model."
	case fault.ContextFull:
		return "The conversation is too long for the context of this model at " + name,
			"Shorten the message, start a new conversation, or choose a model with a larger context."
	case fault.StreamCut:
		return "The reply from " + name + " was cut off before it finished", "Retry to get a whole one."
	case fault.ReplyTooLarge:
		return name + " sent a reply over the limit of 16 MB of text, or 128 MB in all", "Retry, or choose another model."
	case fault.StreamSilent:
		return name + " sent nothing for so long that Parley stopped waiting", "Retry, or choose another model."
	case fault.EventTooLarge:
		return name + " sent an event over the limit of 64 MB", "Retry, or choose another model."
	case fault.EmptyReply:
		return name + " sent an empty reply", "Retry, or choose another model."
	default:
		return name + " rejected the request", "Change the message, or choose another model."
	}
}

// scrub makes a provider's words safe to store and to print: one short line
// with no key and no control characters.
func scrub(text, key string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
	if len(key) >= minSecret {
		quoted := strings.Trim(string(marshal(key)), `"`)
		for _, form := range []string{key, quoted, strings.ReplaceAll(quoted, "/", `\/`), url.QueryEscape(key)} {
			text = strings.ReplaceAll(text, form, "[key]")
		}
	} else if word, err := regexp.Compile(`\b` + regexp.QuoteMeta(key) + `\b`); key != "" && err == nil {
		text = word.ReplaceAllLiteralString(text, "[key]")
	}
	return strings.Join(strings.Fields(clip.Marked(text, maxDetail)), " ")
}
