package form

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/timeline"
)

const schema = `{"type":"object","required":["name","sure"],"properties":{
"name":{"type":"string","title":"Name","minLength":2,"maxLength":3,"pattern":"^\\D"},
"age":{"type":"integer","minimum":1,"maximum":9,"default":7},
"sure":{"type":"boolean"},
"size":{"type":"string","enum":["s","l"],"enumNames":["Small","Large"]},
"level":{"oneOf":[{"const":1,"title":"One"}]},
"tags":{"type":"array","maxItems":1,"items":{"anyOf":[{"const":"a"},{"const":"b"}]},"default":["a"]},
"mail":{"anyOf":[{"type":"string","format":"email"},{"type":"null"}],"default":null},
"when":{"type":"string","format":"date-time","pattern":"(?=x)"},
"nested":{"type":"object"}}}`

func TestFieldsKeepTheSchemasOrder(t *testing.T) {
	form, err := From("Hello", json.RawMessage(schema))
	require.NoError(t, err)
	assert.Equal(t, []timeline.Field{
		{Name: "name", Title: "Name", Type: timeline.TextField, Required: true},
		{Name: "age", Title: "age", Type: timeline.IntegerField, Default: []string{"7"}},
		{Name: "sure", Title: "sure", Type: timeline.SwitchField, Required: true},
		{Name: "size", Title: "size", Type: timeline.OneOfField, Options: []timeline.Option{{Value: "s", Name: "Small"}, {Value: "l", Name: "Large"}}},
		{Name: "level", Title: "level", Type: timeline.OneOfField, Options: []timeline.Option{{Value: "1", Name: "One"}}},
		{Name: "tags", Title: "tags", Type: timeline.AnyOfField, Default: []string{"a"}, Options: []timeline.Option{{Value: "a", Name: "a"}, {Value: "b", Name: "b"}}},
		{Name: "mail", Title: "mail", Type: timeline.TextField, Format: "email"},
		{Name: "when", Title: "when", Type: timeline.TextField, Format: "date-time"},
	}, form.Fields)
}

func TestSchemaThatCannotBeAnsweredIsRefused(t *testing.T) {
	for _, bad := range []string{`[`, `{"properties":[]}`, `{"properties":{"a":{},"a":{}}}`, `{"required":["a"],"properties":{"a":{"type":"object"}}}`} {
		_, err := From("", json.RawMessage(bad))
		assert.Error(t, err, bad)
	}
}

func TestAnswersGetTheirTypesAndDefaults(t *testing.T) {
	content, err := Content(timeline.Form{Schema: schema, Values: map[string][]string{
		"name": {"一二三"}, "level": {"1"}, "tags": {}, "mail": {" "}, "when": {"2030-01-02 03:04:05+08:00"},
	}})
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"name": "一二三", "age": int64(7), "sure": false, "level": 1.0, "when": "2030-01-02T03:04:05+08:00"}, content)
}

func TestBadAnswerNamesItsField(t *testing.T) {
	for _, c := range []struct {
		field, title, detail string
		values               []string
	}{
		{"name", "Name", "an answer is needed", nil},
		{"name", "Name", "enter at least 2 characters", []string{"a"}},
		{"name", "Name", `enter a text that matches ^\D`, []string{"12"}},
		{"age", "age", "enter at most 9", []string{"10"}},
		{"age", "age", "enter a number", []string{"NaN"}},
		{"age", "age", "enter a whole number of at most 15 digits", []string{"1.5"}},
		{"sure", "sure", "answer true or false", []string{"maybe"}},
		{"size", "size", "choose among s, l", []string{"Small"}},
		{"size", "size", "give only one answer", []string{"s", "l"}},
		{"tags", "tags", "choose at most 1", []string{"a", "b"}},
		{"mail", "mail", "enter an email address, such as name@example.com", []string{"a"}},
		{"typo", "typo", "the form has no such field, so leave it out", []string{"a"}},
	} {
		values := map[string][]string{"name": {"ab"}}
		values[c.field] = c.values
		_, err := Content(timeline.Form{Schema: schema, Values: values})
		require.True(t, fault.Is(err, fault.BadField), c.detail)
		assert.Equal(t, map[string]string{"name": c.title, "detail": c.detail}, fault.From(err).Values)
	}
}

func FuzzAnswerIsJSONOrABadField(f *testing.F) {
	f.Add(schema, "1e3")
	f.Fuzz(func(t *testing.T, schema, value string) {
		form, err := From("", json.RawMessage(schema))
		if err != nil {
			return
		}
		form.Values = map[string][]string{}
		for _, field := range form.Fields {
			form.Values[field.Name] = []string{value}
		}
		content, err := Content(form)
		assert.True(t, err == nil || fault.Is(err, fault.BadField))
		_, err = json.Marshal(content)
		assert.NoError(t, err)
	})
}
