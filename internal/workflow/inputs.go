package workflow

import (
	"encoding/json"
	"maps"
	"strings"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/tool/schema"
)

func badInputs(err error) error {
	return detailed(fault.BadInputs, "The workflow's inputs are not valid: %s. Give each one, as its file lists them.", strings.TrimSuffix(err.Error(), schema.Advice))
}

// Typed turns inputs as a person writes them into the JSON that a run begins with.
func Typed(inputs []agent.Input, written map[string]string) (string, error) {
	values := map[string]any{}
	for name, text := range written {
		values[name] = text
	}
	for _, input := range inputs {
		text, given := written[input.Name]
		if !given || input.Type == agent.TextInput {
			continue
		} else if input.Type == agent.ListInput {
			values[input.Name] = append([]string{}, strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })...)
		} else if json.Valid([]byte(text)) {
			values[input.Name] = json.RawMessage(text)
		}
	}
	message, err := Encode(values)
	if err == nil {
		err = schema.Check(agent.SchemaOf(inputs), json.RawMessage(message))
	}
	if err != nil {
		return "", badInputs(err)
	}
	return message, nil
}

// Begin returns a run's first variables. Its message is a JSON object of the inputs, unless plain is set or it is no such thing: it is then the first input.
func (p Program) Begin(message string, plain bool) (Variables, error) {
	decoded, _ := Decode(message)
	given, isObject := decoded.(map[string]any)
	if plain || !isObject {
		if given = (map[string]any{}); len(p.Inputs) > 0 {
			given[p.Inputs[0].Name] = message
		}
	}
	encoded, _ := json.Marshal(given)
	if err := schema.Check(agent.SchemaOf(p.Inputs), encoded); err != nil {
		return nil, badInputs(err)
	}
	variables := maps.Clone(p.Unset)
	for _, input := range p.Inputs {
		variables[input.Name], _ = Decode(input.Default)
	}
	maps.Copy(variables, given)
	return variables, nil
}
