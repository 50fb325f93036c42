package child

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"

	"parley/internal/clip"
)

// MaxLog is how many bytes a Log keeps.
const MaxLog = 64 << 10

// minSecret leaves values such as "1" and "true" readable.
const minSecret = 6

// Log keeps the end of what a program says. It masks when read, since a secret may span writes.
// Its zero value is ready, and it is safe for concurrent use.
type Log struct {
	mu     sync.Mutex
	kept   []byte
	cut    bool
	hidden []string // longest first
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cut = l.cut || len(l.kept)+len(p) > MaxLog
	l.kept = append(l.kept, p[max(len(p)-MaxLog, 0):]...)
	l.kept = l.kept[max(len(l.kept)-MaxLog, 0):]
	return len(p), nil
}

func (l *Log) String() string {
	l.mu.Lock()
	kept := l.kept
	if l.cut { // The first line may start with the end of a secret.
		_, kept, _ = bytes.Cut(kept, []byte("\n"))
	}
	text := strings.ReplaceAll(string(kept), "\x00", "")
	l.mu.Unlock()
	return l.Mask(text)
}

// Hide makes each line of the values a secret.
func (l *Log) Hide(values ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range strings.Lines(strings.Join(values, "\n")) {
		if line = strings.TrimSpace(line); len(line) >= minSecret && !slices.Contains(l.hidden, line) {
			l.hidden = append(l.hidden, line)
		}
	}
	slices.SortFunc(l.hidden, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

// Mask returns any text without the secrets.
func (l *Log) Mask(text string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, secret := range l.hidden {
		text = strings.ReplaceAll(text, secret, "•••")
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// Excerpt returns the last bytes of a text. It masks before it cuts, so that no part of a secret is left.
func (l *Log) Excerpt(text string, size int) string {
	return clip.Tail(strings.TrimSpace(l.Mask(text)), size)
}
