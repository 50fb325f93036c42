package builtin

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/provider/keys"
	"parley/internal/tool"
)

func direct(*url.URL) (*url.URL, error) { return nil, nil }

func newKit(t *testing.T, settings *tool.Settings) Kit {
	t.Setenv("PARLEY_KEYRING", "off")
	home := t.TempDir()
	return Kit{
		Settings: func() tool.Settings { return *settings },
		Keys:     keys.New(paths.Paths{Data: home, Config: home, State: home}),
		HTTP:     &http.Client{Transport: &http.Transport{DisableKeepAlives: true}},
		Proxy:    direct,
	}
}

func run(t *testing.T, kit Kit, name string, arguments any) (tool.Result, error) {
	raw, err := json.Marshal(arguments)
	must(t, err)
	found, _ := kit.Tool(name)
	return found.Run(t.Context(), raw)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("error = %v, want one with %q", err, part)
	}
}

func TestToolsAreDescribedBeforeTheyAreReady(t *testing.T) {
	kit := newKit(t, &tool.Settings{})
	for name, want := range map[string]bool{tool.CurrentTime: true, tool.ReadPage: true, tool.WebSearch: false, tool.SendEmail: false} {
		found, ready := kit.Tool(name)
		var schema map[string]any
		must(t, json.Unmarshal(found.Schema, &schema))
		if ready != want || found.Name != name || found.Description == "" || schema["additionalProperties"] != false {
			t.Errorf("%s: ready %v, %+v", name, ready, found.Spec)
		}
	}
}

func TestCurrentTime(t *testing.T) {
	kit := newKit(t, &tool.Settings{})
	result, err := run(t, kit, tool.CurrentTime, timeArguments{"Asia/Taipei"})
	if err != nil || !strings.Contains(result.Text, "UTC+08:00") {
		t.Errorf("got %q, %v", result.Text, err)
	}
	_, err = run(t, kit, tool.CurrentTime, timeArguments{"Mars/Olympus"})
	wantError(t, err, "IANA")
}

func TestCheckSettings(t *testing.T) {
	must(t, CheckSettings(tool.Settings{AllowedHosts: []string{"LocalHost:3000", "::1", "[::1]:80", "nas.lan", "my_host"}}))
	for _, bad := range []tool.Settings{
		{AllowedHosts: []string{"http://localhost"}},
		{AllowedHosts: []string{"*.lan"}},
		{AllowedHosts: []string{"nas:99999"}},
		{Search: tool.Search{Service: "other"}},
		{Search: tool.Search{Service: tool.SearXNG}},
		{Search: tool.Search{Service: tool.Brave, URL: "http://example.com"}},
		{Mail: tool.Mail{Host: "smtp.example.com", Security: tool.Plain, From: "a@example.com"}},
		{Mail: tool.Mail{Host: "smtp.example.com:587", From: "a@example.com"}},
		{Mail: tool.Mail{Host: "smtp.example.com", From: "nobody"}},
	} {
		if err := CheckSettings(bad); !fault.Is(err, fault.Invalid) || fault.From(err).Values["detail"] == "" {
			t.Errorf("%+v: %v", bad, err)
		}
	}
}

func TestSecretStaysWithItsHost(t *testing.T) {
	settings := tool.Settings{Search: tool.Search{Service: tool.Brave}, Mail: tool.Mail{Host: "smtp.example.com"}}
	kit, first := newKit(t, &settings), settings
	for _, name := range []string{tool.WebSearch, tool.SendEmail} {
		must(t, kit.SetSecret(t.Context(), name, "secret"))
		settings.Search.URL, settings.Mail.Host = "https://example.org", "example.org"
		if kit.HasSecret(t.Context(), name) {
			t.Errorf("%s's secret followed the address", name)
		}
		if settings = first; !kit.HasSecret(t.Context(), name) {
			t.Errorf("%s's secret was lost", name)
		}
		must(t, kit.SetSecret(t.Context(), name, ""))
		if kit.HasSecret(t.Context(), name) {
			t.Errorf("%s's secret was not forgotten", name)
		}
	}
}
