package workflow

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"parley/internal/timeline"
)

// Variables are a run's values, by name.
type Variables = map[string]any

// Value is anything in a file that may depend on variables.
type Value interface {
	Of(Variables) (any, error)
}

// Expression is compiled expr-lang.
type Expression struct {
	Source  string
	program *vm.Program
	metered bool
}

// Of implements Value.
func (e Expression) Of(variables Variables) (any, error) {
	if e.metered {
		variables = withMeter(variables)
	}
	value, err := expr.Run(e.program, variables)
	if err != nil && strings.HasPrefix(err.Error(), "memory budget exceeded") {
		return nil, errTooLong
	}
	return value, briefly(err)
}

// briefly leaves out the library's drawing of the place.
func briefly(err error) error {
	if located, is := errors.AsType[*file.Error](err); is {
		return errors.New(located.Message)
	}
	return err
}

type literal struct{ value any }

func (l literal) Of(Variables) (any, error) { return l.value, nil }

// Template is text with expressions in it.
type Template []Value

// Of implements Value. A template that is one expression has that one's type.
func (t Template) Of(variables Variables) (any, error) {
	if len(t) == 1 {
		return t[0].Of(variables)
	}
	return t.Text(variables)
}

// Text fills the template in.
func (t Template) Text(variables Variables) (string, error) {
	var whole strings.Builder
	for _, part := range t {
		value, err := part.Of(variables)
		if err != nil {
			return "", err
		}
		text, err := Text(value)
		if err != nil {
			return "", err
		}
		if whole.WriteString(text); whole.Len() > timeline.MaxMessage {
			return "", errTooLong
		}
	}
	return whole.String(), nil
}

// Text returns text as it is, nothing for nil, and any other value as JSON.
func Text(value any) (string, error) {
	if text, is := value.(string); is || value == nil {
		return text, nil
	}
	return Encode(value)
}

type list []Value

func (l list) Of(variables Variables) (_ any, err error) {
	values := make([]any, len(l))
	for i := 0; err == nil && i < len(l); i++ {
		values[i], err = l[i].Of(variables)
	}
	return values, err
}

type object map[string]Value

func (o object) Of(variables Variables) (_ any, err error) {
	values := map[string]any{}
	for name, value := range o {
		if values[name], err = value.Of(variables); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Encode returns a value as JSON that people and models can read.
func Encode(value any) (string, error) {
	if isTooLong(value) {
		return "", errTooLong
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "", err
	} else if data.Len() > timeline.MaxMessage {
		return "", errTooLong
	}
	return strings.TrimSuffix(data.String(), "\n"), nil
}

// Decode is the reverse. A whole number comes as an int, which can index a list.
func Decode(text string) (value any, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err = decoder.Decode(&value); err != nil {
		return nil, err
	} else if strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		return nil, errors.New("there is more after the JSON value")
	}
	return withNumbers(value), nil
}

func withNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := strconv.Atoi(value.String()); err == nil {
			return whole
		}
		number, _ := value.Float64() // which is infinite if it is out of range
		if number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			return int(number)
		}
		return number
	case []any:
		for i := range value {
			value[i] = withNumbers(value[i])
		}
	case map[string]any:
		for name := range value {
			value[name] = withNumbers(value[name])
		}
	}
	return value
}

var itoa = strconv.Itoa
