package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// maxNumber bounds a number's digits and exponent, since it is compared as an exact fraction.
const maxNumber = 1000

func decodeObject(arguments json.RawMessage) (map[string]any, error) {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(arguments))
	if err == nil && !utf8.Valid(arguments) {
		err = errors.New("not UTF-8")
	}
	if err != nil {
		return nil, fmt.Errorf("the arguments are not valid JSON (%w); call the tool again with one JSON object", err)
	}
	object, isObject := value.(map[string]any)
	if !isObject {
		return nil, errors.New("the arguments are not a JSON object; call the tool again with one, such as {}")
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber()
	return object, checkValue(decoder)
}

// checkValue refuses a repeated key, of which the user might be shown one value and the tool take the other.
func checkValue(decoder *json.Decoder) error {
	token, err := decoder.Token()
	if err != nil {
		return err
	}
	if number, isNumber := token.(json.Number); isNumber {
		return checkNumber(number)
	}
	opening, nested := token.(json.Delim)
	if !nested {
		return nil
	}
	seen := map[json.Token]bool{}
	for decoder.More() {
		if opening == '{' {
			key, err := decoder.Token()
			if err != nil {
				return err
			}
			if seen[key] {
				return fmt.Errorf("the arguments have the key %.100q twice; call the tool again with each key once", key)
			}
			seen[key] = true
		}
		if err := checkValue(decoder); err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}

func checkNumber(number json.Number) error {
	_, exponent, _ := strings.Cut(strings.ToLower(number.String()), "e")
	power, _ := strconv.Atoi(exponent) // Out of range, it gives the nearest int.
	if len(number) > maxNumber || power > maxNumber || power < -maxNumber {
		return fmt.Errorf("the number %.40s has more than %d digits; call the tool again with a shorter one", number, maxNumber)
	}
	return nil
}
