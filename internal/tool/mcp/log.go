package mcp

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"
)

const (
	maxLog = 64 << 10
	// minSecret leaves values such as "1" and "true" readable.
	minSecret = 6
)

// serverLog keeps the end of what a server says. It masks when read, since a secret may span writes.
type serverLog struct {
	mu     sync.Mutex
	kept   []byte
	cut    bool
	hidden []string // longest first
}

func (l *serverLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cut = l.cut || len(l.kept)+len(p) > maxLog
	l.kept = append(l.kept, p[max(len(p)-maxLog, 0):]...)
	l.kept = l.kept[max(len(l.kept)-maxLog, 0):]
	return len(p), nil
}

func (l *serverLog) String() string {
	l.mu.Lock()
	kept := l.kept
	if l.cut { // The first line may start with the end of a secret.
		_, kept, _ = bytes.Cut(kept, []byte("\n"))
	}
	text := string(kept)
	l.mu.Unlock()
	return l.mask(text)
}

// tail returns the last few lines.
func (l *serverLog) tail() string {
	text := strings.TrimSpace(l.String())
	return strings.ToValidUTF8(text[max(len(text)-1000, 0):], "")
}

func (l *serverLog) hide(values ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range strings.Lines(strings.Join(values, "\n")) {
		if line = strings.TrimSpace(line); len(line) >= minSecret && !slices.Contains(l.hidden, line) {
			l.hidden = append(l.hidden, line)
		}
	}
	slices.SortFunc(l.hidden, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

func (l *serverLog) mask(text string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, secret := range l.hidden {
		text = strings.ReplaceAll(text, secret, "•••")
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
