package keys

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"

	"parley/internal/fault"
)

// shortestKey keeps a stand-in key such as "none" from matching other variables.
const shortestKey = 8

// markOf is enough to recognise a key, and too little to recover it.
func markOf(key string) string {
	sum := sha256.Sum256([]byte("parley key " + strings.TrimSpace(key)))
	return hex.EncodeToString(sum[:6]) + "\n"
}

// SetWithheld is Set for a provider's key. No program that the runtime starts inherits
// it, now or after a restart, whichever variable holds it.
func (s *Store) SetWithheld(ctx context.Context, account, key string) error {
	if err := s.Set(ctx, account, key); err != nil || len(key) < shortestKey {
		return err
	}
	marks, err := os.OpenFile(s.marks, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return fault.OfWrite(err)
	}
	defer marks.Close()
	_, err = marks.WriteString(markOf(key))
	s.CleanEnvironment()
	return fault.OfWrite(err)
}

// CleanEnvironment unsets the variables of this process that hold a withheld key. It asks no keyring.
func (s *Store) CleanEnvironment() {
	marks, _ := os.ReadFile(s.marks) // there is none before the first key
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); len(marks) > 0 && strings.Contains(string(marks), markOf(value)) {
			_ = os.Unsetenv(name)
		}
	}
}
