package main

import (
	"testing"

	"parley/internal/fault"
)

func TestWebAndMailLinksPass(t *testing.T) {
	for link, want := range map[string]string{
		"https://example.com/wiki/Go_(game)?a=1&b=~2#top": "https://example.com/wiki/Go_(game)?a=1&b=~2#top",
		"HTTP://example.com:8080":                         "http://example.com:8080",
		"https://example.com/快取":                          "https://example.com/%E5%BF%AB%E5%8F%96",
		"mailto:a@example.com?subject=Hello":              "mailto:a@example.com?subject=Hello",
		`mailto:a@example.com" --attach "x`:               "mailto:a@example.com%22%20--attach%20%22x",
		`https://example.com/?q=a "b"`:                    "https://example.com/?q=a%20%22b%22",
	} {
		if got, err := checkLink(link); got != want || err != nil {
			t.Errorf("checkLink(%q) = %q, %v; want %q", link, got, err, want)
		}
	}
}

func TestOtherLinksAreRefused(t *testing.T) {
	for _, link := range []string{
		"", "javascript:window.hit=1", "JavaScript:1", "file:///tmp/x.desktop", "parley-test://x", "data:text/html,x",
		"wails://wails/", "//example.com", "/etc/passwd", "--help", "example.com", "https:", "http:///path", "https://:80",
		" https://example.com", "https://example.com/\nfile:///x", "https://example.com/\x00",
	} {
		if got, err := checkLink(link); !fault.Is(err, fault.BadLink) {
			t.Errorf("checkLink(%q) = %q, %v; want a refusal", link, got, err)
		}
	}
}
