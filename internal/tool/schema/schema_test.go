package schema

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCheck(t *testing.T) {
	file := filepath.Join(t.TempDir(), "nothing.json")
	require.NoError(t, os.WriteFile(file, []byte("false"), 0o600))
	const person = `{"type":"object","required":["name"],"additionalProperties":false,
		"properties":{"name":{"type":"string","pattern":"^(?!x)"},"kind":{"enum":["a","b"]},"id":{"maximum":9007199254740992},"kin":{"$ref":"#"}}}`
	for name, c := range map[string]struct{ schema, arguments, want string }{
		"fits":             {person, `{"name":"小明","kin":{"name":"b"}}`, ""},
		"missing":          {person, `{}`, "- missing property 'name'"},
		"nested":           {person, `{"name":"a","kin":{"name":1}}`, "at '/kin/name': got number, want string"},
		"enum":             {person, `{"name":"a","kind":"c"}`, "'a', 'b'"},
		"exact numbers":    {person, `{"name":"a","id":9007199254740993}`, "at '/id'"},
		"huge number":      {person, `{"name":"a","id":1e999999999}`, "digits"},
		"repeated key":     {`{}`, `{"a":[{"to":1,"t\u006f":2}]}`, `"to" twice`},
		"key in two":       {`{}`, `{"a":{"a":1},"b":{"a":"a"}}`, ""},
		"trailing":         {`{}`, `{} {}`, "not valid JSON"},
		"no object":        {`nonsense`, `[]`, "not a JSON object"},
		"broken schema":    {`{"type":7}`, `{"a":1}`, ""},
		"file not loaded":  {`{"$ref":"file://` + filepath.ToSlash(file) + `"}`, `{}`, ""},
		"draft 7":          {`{"$schema":"http://json-schema.org/draft-07/schema#","required":["a"]}`, `{}`, "missing"},
		"unstated draft 4": {`{"properties":{"n":{"minimum":1,"exclusiveMinimum":true}}}`, `{"n":1}`, "at '/n'"},
	} {
		t.Run(name, func(t *testing.T) {
			if err := Check([]byte(c.schema), []byte(c.arguments)); c.want == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, c.want)
			}
		})
	}
}
