// Package form turns the flat schemas with which MCP servers and ACP agents ask
// questions into forms, and what the user typed into answers that fit them.
package form

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"parley/internal/timeline"
)

// From returns the form for a schema. Its error is worded for whoever sent that.
func From(message string, schema json.RawMessage) (timeline.Form, error) {
	all, err := properties(schema)
	if err != nil {
		return timeline.Form{}, fmt.Errorf("the form's schema cannot be used: %w", err)
	}
	form := timeline.Form{Message: message, Fields: []timeline.Field{}, Schema: string(schema)}
	for _, p := range all {
		if field := p.field(); field.Type != "" {
			form.Fields = append(form.Fields, field)
		} else if p.required {
			return timeline.Form{}, fmt.Errorf("the form's field %.100q cannot be shown; ask for a text, a number, a boolean or a choice", p.name)
		}
	}
	return form, nil
}

// field has no Type for a property that is not flat.
func (p property) field() timeline.Field {
	field := timeline.Field{Name: p.name, Title: cmp.Or(p.Title, p.name), Description: p.Description, Required: p.required}
	for _, choice := range p.choices() {
		value := typed(choice.Const)
		field.Options = append(field.Options, timeline.Option{Value: value, Name: cmp.Or(choice.Title, value), Description: choice.Description})
	}
	switch kind := p.kind(); {
	case field.Options != nil && kind == "array":
		field.Type = timeline.AnyOfField
	case field.Options != nil:
		field.Type = timeline.OneOfField
	case kind == "string":
		field.Type = timeline.TextField
		if _, known := formats[p.Format]; known {
			field.Format = p.Format
		}
	case slices.Contains([]timeline.FieldType{timeline.NumberField, timeline.IntegerField, timeline.SwitchField}, timeline.FieldType(kind)):
		field.Type = timeline.FieldType(kind)
	}
	var defaults []json.RawMessage
	if !absent(p.Default) && json.Unmarshal(p.Default, &defaults) != nil {
		defaults = []json.RawMessage{p.Default}
	}
	for _, value := range defaults {
		field.Default = append(field.Default, typed(value))
	}
	return field
}
