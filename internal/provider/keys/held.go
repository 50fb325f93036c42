package keys

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/zalando/go-keyring"

	"parley/internal/secret"
)

// Masker hides every secret that the store holds, and whatever else looks like one.
func (s *Store) Masker(ctx context.Context) secret.Masker {
	s.recalled.Do(func() { s.recall(context.WithoutCancel(ctx)) })
	filed, _ := s.file.read() // a damaged file has no keys to use either
	var held []string
	for _, key := range filed {
		held = append(held, secretsIn("key", key)...)
	}
	for _, key := range s.known.Range {
		held = append(held, secretsIn("key", key.(string))...)
	}
	slices.Sort(held)
	return secret.Holding(slices.Compact(held)...)
}

// secretsIn looks into variables and headers, which are saved as JSON, and of which not all are secret.
func secretsIn(name string, value any) (found []string) {
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			found = append(found, secretsIn(name, inner)...)
		}
	case string:
		var object map[string]any
		if json.Unmarshal([]byte(value), &object) == nil && object != nil {
			return secretsIn(name, object)
		} else if secret.Variable(name, value) == secret.Mask {
			return []string{strings.TrimPrefix(value, "Bearer ")}
		}
	}
	return found
}

// recall reads what an earlier runtime left in the keyring. It gives up at a locked one, which would prompt for each.
func (s *Store) recall(ctx context.Context) {
	for _, account := range s.listed() {
		key, err := s.ask(ctx, func(ring vault) (string, error) { return ring.Get(s.service, account) })
		if err == nil {
			s.known.LoadOrStore(account, key)
		} else if !errors.Is(err, keyring.ErrNotFound) {
			return
		}
	}
}

func (s *Store) listed() []string {
	list, _ := os.ReadFile(s.accounts) // there is none before the first key
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' })
}

// list notes the name of a key that is in the keyring, which cannot be asked what it has.
func (s *Store) list(account string) {
	if slices.Contains(s.listed(), account) {
		return
	}
	file, err := os.OpenFile(s.accounts, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		_, err = file.WriteString(account + "\n")
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		slog.Warn("note a key's name", "error", err)
	}
}
