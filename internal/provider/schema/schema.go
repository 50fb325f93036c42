// Package schema rewrites a tool's JSON Schema as far as a provider needs. The
// result may allow more than the original, so arguments are checked against that.
package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"sync"
)

// Dialect is how much of JSON Schema a server takes.
type Dialect int

// The dialects, from the widest to the narrowest.
const (
	// Standard is draft 2020-12 with a plain object at the top.
	Standard Dialect = iota
	// Inlined also has no references and no const.
	Inlined
	// Plain has only the keywords that every server knows. The others move into descriptions.
	Plain
)

const (
	maxSize = 1 << 20
	// maxCached is the bytes of schemas at which the cache starts afresh.
	maxCached = 16 << 20
	// maxVisits is how often a recursive definition is written out within itself.
	maxVisits = 3
)

var (
	errNotObject = errors.New("the schema does not describe an object")
	errTooLarge  = errors.New("the schema is too large")
)

type node = map[string]any

type translation struct {
	schema json.RawMessage
	err    error
}

var cache struct {
	sync.Mutex
	byDialect [Plain + 1]map[string]translation
	size      int
}

// Translate returns a schema in a dialect, as it was written if it needs no
// change. Results are cached, and must not be modified.
func Translate(written json.RawMessage, dialect Dialect) (json.RawMessage, error) {
	if len(written) > maxSize {
		return nil, errTooLarge
	}
	cache.Lock()
	defer cache.Unlock()
	known, found := cache.byDialect[dialect][string(written)]
	if found {
		return known.schema, known.err
	}
	known.schema, known.err = translate(written, dialect)
	if cache.size += len(written) + len(known.schema); cache.size > maxCached {
		clear(cache.byDialect[:])
		cache.size = 0
	}
	if cache.byDialect[dialect] == nil {
		cache.byDialect[dialect] = map[string]translation{}
	}
	cache.byDialect[dialect][string(written)] = known
	return known.schema, known.err
}

func translate(written json.RawMessage, dialect Dialect) (json.RawMessage, error) {
	var value any
	if len(bytes.TrimSpace(written)) > 0 {
		if !json.Valid(written) {
			return nil, errNotObject
		}
		decoder := json.NewDecoder(bytes.NewReader(written))
		decoder.UseNumber()
		_ = decoder.Decode(&value)
	}
	root, isObject := value.(node)
	if !isObject && value != nil && value != true {
		return nil, errNotObject
	}
	// References may multiply, so fewer are followed until the result fits.
	for _, depth := range []int{32, 6, 3, 1} {
		w := &walker{root: root, dialect: dialect, maxDepth: depth, visits: map[string]int{}}
		top, err := w.top()
		switch {
		case w.spent():
			continue
		case err != nil:
			return nil, err
		case reflect.DeepEqual(top, root):
			return bytes.Clone(written), nil
		}
		if encoded, err := json.Marshal(top); err != nil || len(encoded) <= maxSize {
			return encoded, err
		}
	}
	return nil, errTooLarge
}
