package schema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func translated(t *testing.T, written string, dialect Dialect) string {
	t.Helper()
	schema, err := Translate([]byte(written), dialect)
	require.NoError(t, err, written)
	return string(schema)
}

func TestSchemaThatNeedsNoChangeKeepsItsBytes(t *testing.T) {
	const written = `{"type":"object","required":["z"],"properties":{"z":{"enum":[1,12345678901234567890]},` +
		`"a":{"$ref":"#/$defs/a"},"const":{"const":null}},"additionalProperties":false,"$defs":{"a":{"type":"array","items":{"$ref":"#/$defs/a"}}}}`
	assert.Equal(t, written, translated(t, written, Standard))
}

func TestTranslations(t *testing.T) {
	for _, c := range []struct {
		dialect       Dialect
		written, want string
	}{
		{Standard, ``, `{"type":"object","properties":{}}`},
		{Standard, `{"required":null}`, `{"type":"object","properties":{}}`},
		{
			Standard, `{"allOf":[{"$ref":"#/$defs/a"},{"properties":{"b":true},"required":["b"]}],"$defs":{"a":{"properties":{"a":{}},"required":["a"]}}}`,
			`{"type":"object","properties":{"a":{},"b":{}},"required":["a","b"],"$defs":{"a":{"properties":{"a":{}},"required":["a"]}}}`,
		},
		{
			Standard, `{"properties":{"t":{"type":"array","items":[{"type":"string"}]},"n":{"minimum":1,"exclusiveMinimum":true},"x":{"$ref":"https://x.test/y"}}}`,
			`{"type":"object","properties":{"t":{"type":"array","items":{},"prefixItems":[{"type":"string"}]},"n":{"exclusiveMinimum":1},"x":{}}}`,
		},
		{
			Inlined, `{"$schema":"x","properties":{"const":{"const":"a"},"$ref":{"type":"array","items":{"$ref":"#row"}}},"$defs":{"r":{"$anchor":"row","enum":[1],"default":{"const":1}}}}`,
			`{"type":"object","properties":{"const":{"type":"string","enum":["a"]},"$ref":{"type":"array","items":{"enum":[1],"default":{"const":1}}}}}`,
		},
		{
			Plain, `{"properties":{"m":{"type":"object","propertyNames":{"type":"string"}}}}`,
			`{"type":"object","properties":{"m":{"type":"object","description":"Must also fit: {\"propertyNames\":{\"type\":\"string\"}}"}}}`,
		},
		{
			Plain, `{"properties":{"n":{"type":"integer","enum":[1,2]}}}`,
			`{"type":"object","properties":{"n":{"type":"integer","description":"Must also fit: {\"enum\":[1,2]}"}}}`,
		},
	} {
		assert.JSONEq(t, c.want, translated(t, c.written, c.dialect), c.written)
	}
}

func TestAlternativesAtTheTopBecomeOneObject(t *testing.T) {
	got := translated(t, `{"oneOf":[{"properties":{"op":{"const":"a"},"x":{}},"required":["op","x"]},{"properties":{"op":{"const":"b"}},"required":["op"]},{"type":"null"}]}`, Standard)
	assert.Contains(t, got, `"properties":{"op":{"anyOf":[{"const":"a"},{"const":"b"}]},"x":{}},"required":["op"],"type":"object"`)
	assert.NotContains(t, got, `"oneOf":`)
}

func TestReferencesAreWrittenOutWithinBounds(t *testing.T) {
	var doubling strings.Builder
	for i := range 60 {
		fmt.Fprintf(&doubling, `"d%d":{"properties":{"a":{"$ref":"#/$defs/d%d"},"b":{"$ref":"#/$defs/d%[2]d"}}},`, i, i+1)
	}
	for _, written := range []string{
		`{"$ref":"#"}`, `{"properties":{"kids":{"type":"array","items":{"$ref":"#"}}}}`,
		`{"$ref":"#/$defs/d0","$defs":{` + doubling.String() + `"d60":{}}}`,
	} {
		got := translated(t, written, Inlined)
		assert.NotContains(t, got, "$ref")
		assert.Less(t, len(got), 10_000)
	}
}

func TestSchemaThatNoObjectFitsIsRefused(t *testing.T) {
	for _, written := range []string{`{`, `[]`, `false`, `{"type":"string"}`, `{"anyOf":[{"type":"null"}]}`} {
		_, err := Translate([]byte(written), Standard)
		assert.Error(t, err, written)
	}
}
