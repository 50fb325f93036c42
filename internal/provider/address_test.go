package provider

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
)

func TestRequestURLNeitherDoublesNorDropsASegment(t *testing.T) {
	for _, c := range []struct {
		kind        Kind
		given, want string
	}{
		{Compatible, "https://h.test", "https://h.test/v1/chat/completions"},
		{Compatible, " HTTPS://H.test/v1/ ", "https://h.test/v1/chat/completions"},
		{Compatible, "https://h.test/v1/chat/completions", "https://h.test/v1/chat/completions"},
		{Compatible, "https://h.test/chat/completions", "https://h.test/chat/completions"},
		{Compatible, "https://h.test/v1/models", "https://h.test/v1/chat/completions"},
		{Compatible, "https://h.test/api/paas/v4", "https://h.test/api/paas/v4/chat/completions"},
		{Compatible, "https://h.test/gw/v1beta", "https://h.test/gw/v1beta/chat/completions"},
		{Compatible, "https://h.test/v1beta/openai/", "https://h.test/v1beta/openai/chat/completions"},
		{Compatible, "https://h.test/a%2Fb?api-version=1", "https://h.test/a%2Fb/chat/completions?api-version=1"},
		{Compatible, "localhost:1234", "http://localhost:1234/v1/chat/completions"},
		{Compatible, "[::1]:1234", "http://[::1]:1234/v1/chat/completions"},
		{Compatible, "api.h.test", "https://api.h.test/v1/chat/completions"},
		{OpenAI, "https://h.test/v1/chat/completions", "https://h.test/v1/responses"},
		{OpenAI, "https://r.openai.azure.com/", "https://r.openai.azure.com/openai/v1/responses"},
		{OpenAI, "https://r.openai.azure.com/openai/deployments/d/chat/completions?api-version=1", "https://r.openai.azure.com/openai/v1/responses"},
		{Anthropic, "https://h.test/anthropic", "https://h.test/anthropic/v1/messages"},
		{Anthropic, "https://h.test/v1/", "https://h.test/v1/messages"},
		{Anthropic, "https://h.test/v1/messages", "https://h.test/v1/messages"},
		{Gemini, "https://h.test", "https://h.test/v1beta/models/MODEL:streamGenerateContent?alt=sse"},
		{Gemini, "https://h.test/gw/v1beta", "https://h.test/gw/v1beta/models/MODEL:streamGenerateContent?alt=sse"},
		{Gemini, "https://h.test/v1/models/g:streamGenerateContent?alt=sse", "https://h.test/v1/models/MODEL:streamGenerateContent?alt=sse"},
	} {
		got, err := RequestURL(c.kind, c.given)
		require.NoError(t, err, c.given)
		assert.Equal(t, c.want, got)
	}
}

func TestBadAddressIsRefusedWithoutRepeatingItsSecret(t *testing.T) {
	for _, given := range []string{
		"", "http://", "ftp://h.test", "http:/h.test", "https://h.test:99999", "a b", "sk-secret",
		"https://me:secret@h.test", "https://h.test/v1?key=secret", "https://h.test/" + strings.Repeat("a", 3000),
	} {
		_, err := CleanURL(given)
		require.True(t, fault.Is(err, fault.BadURL), given)
		assert.NotContains(t, err.Error()+fault.From(err).Values["url"], "secret")
	}
}

func TestLocalMeansThisMachineOrItsNetwork(t *testing.T) {
	for address, local := range map[string]bool{
		"http://127.0.0.2:1": true, "http://[::1]": true, "http://192.168.1.9": true, "http://box:1": true, "http://mac.local": true,
		"https://h.test": false, "http://203.0.113.1": false, "http://localhost.h.test": false, "http://[2001:db8::1]": false,
	} {
		assert.Equal(t, local, IsLocal(address), address)
	}
}

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"h.test", "http://[::1]:80/v1/", "https://h.test//x/../v1?api-version=1#f", "u:p@h.test"} {
		f.Add(seed, "../m?x#y")
	}
	f.Fuzz(func(t *testing.T, address, model string) {
		clean, err := CleanURL(address)
		if err != nil || len(clean)+3*len(model) > maxAddress-100 {
			return
		}
		again, err := CleanURL(clean)
		require.NoError(t, err)
		require.Equal(t, clean, again)
		for _, kind := range []Kind{Anthropic, OpenAI, Gemini, Compatible} {
			request, err := APIURL(kind, clean, ChatPath(kind, model))
			require.NoError(t, err)
			require.Equal(t, Origin(clean), Origin(request))
		}
	})
}
