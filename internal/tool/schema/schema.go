// Package schema checks a tool's arguments against its JSON Schema.
package schema

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const (
	maxCached   = 1024
	maxProblems = 10
	location    = "parley:///schema.json"
)

var cache = struct {
	sync.Mutex
	schemas map[[sha256.Size]byte]*jsonschema.Schema
}{schemas: map[[sha256.Size]byte]*jsonschema.Schema{}}

// Check returns an error, worded for the model, unless arguments are one JSON
// object that repeats no key and fits schema. A schema that cannot be compiled,
// or that refers to another document, accepts any such object.
func Check(schema, arguments json.RawMessage) error {
	value, err := decodeObject(arguments)
	if err != nil {
		return err
	}
	compiled := cached(schema)
	if compiled == nil {
		return nil
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](compiled.Validate(value))
	if !failed {
		return nil
	}
	lines := problems(failure)
	if len(lines) > maxProblems {
		lines = append(lines[:maxProblems], fmt.Sprintf("- and %d more", len(lines)-maxProblems))
	}
	return fmt.Errorf("the arguments do not fit the tool's schema:\n%s%s", strings.Join(lines, "\n"), Advice)
}

// Advice ends that error, for a model.
const Advice = "\nCorrect them and call the tool again"

// problems returns a line for each failure, with those of alternatives indented below theirs.
func problems(failure *jsonschema.ValidationError) []string {
	var causes []string
	for _, cause := range failure.Causes {
		causes = append(causes, cause.Error())
	}
	slices.Sort(causes)
	var lines []string
	for line := range strings.SplitSeq("- "+strings.Join(causes, "\n- "), "\n") {
		lines = append(lines, fmt.Sprintf("%.500s", strings.Replace(line, "at '': ", "", 1)))
	}
	return lines
}

func cached(schema json.RawMessage) *jsonschema.Schema {
	key := sha256.Sum256(schema)
	cache.Lock()
	compiled, found := cache.schemas[key]
	cache.Unlock()
	if found {
		return compiled
	}
	compiled = compile(schema)
	cache.Lock()
	defer cache.Unlock()
	if len(cache.schemas) >= maxCached {
		clear(cache.schemas)
	}
	cache.schemas[key] = compiled
	return compiled
}

// compile returns nil for a schema that is not valid in any draft.
func compile(schema json.RawMessage) *jsonschema.Schema {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	if err != nil {
		return nil
	}
	// MCP's default is 2020-12, but servers write older drafts without saying so.
	for _, draft := range []*jsonschema.Draft{jsonschema.Draft2020, jsonschema.Draft7, jsonschema.Draft4} {
		compiler := jsonschema.NewCompiler()
		compiler.DefaultDraft(draft)
		compiler.UseLoader(jsonschema.SchemeURLLoader{}) // It knows no scheme, so it loads nothing.
		compiler.UseRegexpEngine(compilePattern)
		if compiler.AddResource(location, document) != nil {
			return nil
		}
		if compiled, err := compiler.Compile(location); err == nil {
			return compiled
		}
	}
	return nil
}

// compilePattern leaves to the tool a pattern that Go cannot read, such as a
// lookahead, so that the rest of the schema is still checked.
func compilePattern(pattern string) (jsonschema.Regexp, error) {
	if compiled, err := regexp.Compile(pattern); err == nil {
		return compiled, nil
	}
	return anyText(pattern), nil
}

type anyText string

func (anyText) MatchString(string) bool { return true }
func (p anyText) String() string        { return string(p) }
