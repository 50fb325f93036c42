package form

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

const (
	maxSchema = 1 << 20
	maxFields = 200
)

// property is the schema of one field.
type property struct {
	name     string
	required bool

	// Type is a name, or a list of names.
	Type        any
	Title       string
	Description string
	Format      string
	Pattern     string
	Default     json.RawMessage
	Const       json.RawMessage
	Enum        []json.RawMessage
	EnumNames   []string
	OneOf       []property
	AnyOf       []property
	Items       *property

	Minimum, Maximum                   *float64
	ExclusiveMinimum, ExclusiveMaximum *float64
	MinLength, MaxLength               *float64
	MinItems, MaxItems                 *float64
}

// properties returns a schema's fields in the order that it has them.
func properties(schema []byte) ([]property, error) {
	if len(schema) > maxSchema {
		return nil, fmt.Errorf("it is larger than %d MB", maxSchema>>20)
	}
	var object struct {
		Properties json.RawMessage
		Required   []string
	}
	if len(bytes.TrimSpace(schema)) > 0 {
		if err := json.Unmarshal(schema, &object); err != nil {
			return nil, err
		}
	}
	if absent(object.Properties) {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(object.Properties))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil, errors.New("its properties are not an object")
	}
	var all []property
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		p := property{name: fmt.Sprint(key)}
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("read the field %.100q: %w", p.name, err)
		}
		if slices.ContainsFunc(all, func(other property) bool { return other.name == p.name }) {
			return nil, fmt.Errorf("it has the field %.100q twice", p.name)
		} else if len(all) == maxFields {
			return nil, fmt.Errorf("it has more than %d fields", maxFields)
		}
		p.required = slices.Contains(object.Required, p.name)
		all = append(all, p.withoutNull())
	}
	return all, nil
}

// withoutNull unwraps "this or null", which is how schema generators write an optional field.
func (p property) withoutNull() property {
	others := slices.DeleteFunc(slices.Clone(p.AnyOf), func(other property) bool { return other.Type == "null" })
	if len(others) != 1 || others[0].Const != nil {
		return p
	}
	inner := others[0]
	inner.name, inner.required, inner.Title, inner.Description, inner.Default = p.name, p.required, p.Title, p.Description, p.Default
	return inner
}

func (p property) kind() string {
	names, isList := p.Type.([]any)
	if !isList {
		names = []any{p.Type}
	}
	for _, name := range names {
		if text, isText := name.(string); isText && text != "null" {
			return text
		}
	}
	return ""
}

// choices returns the values that a field or its items may have, each as Const with a Title.
func (p property) choices() []property {
	if p.Items != nil {
		p = *p.Items
	}
	all := slices.Concat(p.OneOf, p.AnyOf)
	for i, value := range p.Enum {
		choice := property{Const: value}
		if i < len(p.EnumNames) {
			choice.Title = p.EnumNames[i]
		}
		all = append(all, choice)
	}
	if len(all) == 0 {
		all = append(all, property{Const: p.Const})
	}
	return slices.DeleteFunc(all, func(choice property) bool { return absent(choice.Const) })
}

func absent(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

// typed returns a value as a person would type it.
func typed(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
