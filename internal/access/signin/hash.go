package signin

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"parley/internal/fault"
)

// A password's length, in characters.
const (
	MinPassword = 12
	MaxPassword = 256
)

const (
	saltSize, keySize = 16, 32
	// maxHashing leaves cores and memory to the replies, however many are signing in.
	maxHashing, maxWaiting = 2, 64
	hashHead               = "$argon2id$v=19$m=%d,t=%d,p=1"
)

// cost is what a hash takes: memory in KiB, and passes over it.
type cost struct{ memory, passes uint32 }

var usualCost = cost{memory: 19 << 10, passes: 2}

var errBadPassword = fault.New(fault.BadPassword, "A password needs from %d to %d characters. A few words in a row make a good one.", MinPassword, MaxPassword).
	With("least", strconv.Itoa(MinPassword)).With("most", strconv.Itoa(MaxPassword))

type hasher struct {
	slots   chan struct{}
	waiting atomic.Int32
}

func newHasher() *hasher { return &hasher{slots: make(chan struct{}, maxHashing)} }

// hash returns a new password's, in the PHC string format.
func (h *hasher) hash(ctx context.Context, chosen string) (string, error) {
	if length := utf8.RuneCountInString(chosen); length < MinPassword || length > MaxPassword {
		return "", errBadPassword
	}
	salt := make([]byte, saltSize)
	_, _ = rand.Read(salt) // which never fails
	key, err := h.derive(ctx, chosen, salt, usualCost)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashHead+"$%s$%s", usualCost.memory, usualCost.passes, encode(salt), encode(key)), err
}

// verify does the same work when there is no hash.
func (h *hasher) verify(ctx context.Context, hash, given string) (bool, error) {
	if len(given) > 4*utf8.UTFMax*MaxPassword { // room for any password in decomposed form
		return false, nil
	}
	spent, salt, key, sound := parseHash(hash)
	if !sound {
		spent, salt = usualCost, make([]byte, saltSize)
	}
	derived, err := h.derive(ctx, given, salt, spent)
	return err == nil && sound && subtle.ConstantTimeCompare(derived, key) == 1, err
}

func (h *hasher) derive(ctx context.Context, text string, salt []byte, c cost) ([]byte, error) {
	defer h.waiting.Add(-1)
	if h.waiting.Add(1) > maxWaiting {
		return nil, tooManyTries(5)
	}
	select {
	case h.slots <- struct{}{}:
		defer func() { <-h.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Keyboards differ in how they spell an accent, and an input method may type full-width letters.
	return argon2.IDKey([]byte(norm.NFKC.String(text)), salt, c.passes, c.memory, 1, keySize), nil
}

// parseHash bounds the cost, since a hash may come from a backup.
func parseHash(hash string) (c cost, salt, key []byte, sound bool) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		return c, nil, nil, false
	}
	_, headErr := fmt.Sscanf(strings.Join(parts[:4], "$"), hashHead, &c.memory, &c.passes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	key, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	return c, salt, key, headErr == nil && saltErr == nil && keyErr == nil &&
		len(key) == keySize && c.memory <= 256<<10 && c.passes >= 1 && c.passes <= 16
}
