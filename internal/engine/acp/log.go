package acp

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"sync"

	"parley/internal/tool"
)

const (
	maxLog     = 64 << 10
	maxExcerpt = 2000
	// minSecret leaves values such as "1" and "true" readable.
	minSecret = 6
)

// errorLog keeps the end of an agent's error output.
type errorLog struct {
	hidden []string // longest first

	mu   sync.Mutex
	kept []byte
}

func (l *errorLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.kept = append(l.kept, p[max(len(p)-maxLog, 0):]...)
	l.kept = l.kept[max(len(l.kept)-maxLog, 0):]
	return len(p), nil
}

func (l *errorLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(bytes.ReplaceAll(l.kept, []byte{0}, nil))
}

// excerpt returns the end of a text. It masks before it cuts, so that no part of a secret is left.
func (l *errorLog) excerpt(text string) string {
	for _, secret := range l.hidden {
		text = strings.ReplaceAll(text, secret, "•••")
	}
	text = strings.TrimSpace(text)
	return strings.ToValidUTF8(text[max(len(text)-maxExcerpt, 0):], "")
}

func secretsOf(env []string, servers []tool.ServerDraft) (secrets []string) {
	var values []string
	for _, entry := range env {
		_, value, _ := strings.Cut(entry, "=")
		values = append(values, value)
	}
	for _, server := range servers {
		values = slices.AppendSeq(values, maps.Values(server.Env))
		for _, header := range server.Headers {
			values = append(values, strings.TrimPrefix(header, "Bearer "))
		}
	}
	for line := range strings.Lines(strings.Join(values, "\n")) {
		if line = strings.TrimSpace(line); len(line) >= minSecret {
			secrets = append(secrets, line)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return secrets
}
