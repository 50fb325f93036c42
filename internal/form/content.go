package form

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// maxInteger is the largest that every reader of JSON takes exactly.
const maxInteger = 1<<53 - 1

// Content returns a form's Values with the types of its schema, or a fault.BadField
// for the first that does not fit. A field that Values do not mention has its default.
func Content(form timeline.Form) (map[string]any, error) {
	all, err := properties([]byte(form.Schema))
	if err != nil {
		return nil, fault.BadRequest("the form's schema cannot be used: " + err.Error())
	}
	content := map[string]any{}
	for _, p := range all {
		field := p.field()
		if field.Type == "" {
			continue
		}
		values, given := form.Values[p.name]
		if !given {
			values = field.Default
		}
		value, err := p.answer(field, values)
		if err != nil {
			return nil, badField(field.Title, err)
		} else if value != nil {
			content[p.name] = value
		}
	}
	for name := range form.Values {
		if !slices.ContainsFunc(all, func(p property) bool { return p.name == name }) {
			return nil, badField(name, errors.New("the form has no such field, so leave it out"))
		}
	}
	return content, nil
}

func badField(title string, problem error) error {
	return fault.New(fault.BadField, "%s: %v.", title, problem).With("name", title).With("detail", problem.Error())
}

// answer returns nil for an optional field that was left empty.
func (p property) answer(field timeline.Field, values []string) (any, error) {
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return strings.TrimSpace(value) == "" && !slices.ContainsFunc(field.Options, func(o timeline.Option) bool { return o.Value == value })
	})
	switch {
	case len(values) == 0 && !p.required:
		return nil, nil
	case field.Type == timeline.AnyOfField:
		return p.several(values)
	case len(values) == 0 && field.Type == timeline.SwitchField:
		return false, nil
	case len(values) == 0:
		return nil, errors.New("an answer is needed")
	case len(values) > 1:
		return nil, errors.New("give only one answer")
	case field.Type == timeline.OneOfField:
		return chosen(p.choices(), values[0])
	case field.Type == timeline.TextField:
		return p.text(values[0])
	case field.Type == timeline.SwitchField:
		on, err := strconv.ParseBool(strings.TrimSpace(values[0]))
		if err != nil {
			return nil, errors.New("answer true or false")
		}
		return on, nil
	default:
		return p.number(values[0], field.Type == timeline.IntegerField)
	}
}

func chosen(choices []property, value string) (answer any, err error) {
	var offered []string
	for _, choice := range choices {
		if typed(choice.Const) == value {
			err := json.Unmarshal(choice.Const, &answer)
			return answer, err
		}
		offered = append(offered, typed(choice.Const))
	}
	return nil, fmt.Errorf("choose among %.300s", strings.Join(offered, ", "))
}

func (p property) several(values []string) (any, error) {
	answers, choices, seen := []any{}, p.choices(), map[string]bool{}
	for _, value := range values {
		answer, err := chosen(choices, value)
		if err != nil {
			return nil, err
		} else if !seen[value] {
			seen[value], answers = true, append(answers, answer)
		}
	}
	return answers, between(float64(len(answers)), p.MinItems, p.MaxItems, "choose %s")
}

func (p property) text(value string) (any, error) {
	if format, known := formats[p.Format]; known {
		var fits bool
		if value, fits = format.read(strings.TrimSpace(value)); !fits {
			return nil, errors.New("enter " + format.example)
		}
	}
	// A pattern that Go cannot read, such as a lookahead, is left to whoever asks.
	if pattern, err := regexp.Compile(p.Pattern); err == nil && !pattern.MatchString(value) {
		return nil, fmt.Errorf("enter a text that matches %.200s", p.Pattern)
	}
	return value, between(float64(utf8.RuneCountInString(value)), p.MinLength, p.MaxLength, "enter %s characters")
}

func (p property) number(value string, whole bool) (any, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	switch {
	case err != nil || math.IsNaN(number) || math.IsInf(number, 0):
		return nil, errors.New("enter a number")
	case whole && (number != math.Trunc(number) || math.Abs(number) > maxInteger):
		return nil, errors.New("enter a whole number of at most 15 digits")
	case p.ExclusiveMinimum != nil && number <= *p.ExclusiveMinimum:
		return nil, errors.New("enter more than " + figure(*p.ExclusiveMinimum))
	case p.ExclusiveMaximum != nil && number >= *p.ExclusiveMaximum:
		return nil, errors.New("enter less than " + figure(*p.ExclusiveMaximum))
	}
	err = between(number, p.Minimum, p.Maximum, "enter %s")
	if whole {
		return int64(number), err
	}
	return number, err
}

func between(amount float64, least, most *float64, advice string) error {
	switch {
	case least != nil && amount < *least:
		return fmt.Errorf(advice, "at least "+figure(*least))
	case most != nil && amount > *most:
		return fmt.Errorf(advice, "at most "+figure(*most))
	}
	return nil
}

func figure(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
