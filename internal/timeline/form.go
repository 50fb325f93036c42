package timeline

// FieldType is what a field of a form takes.
type FieldType string

// The types of field.
const (
	TextField    FieldType = "text"
	NumberField  FieldType = "number"
	IntegerField FieldType = "integer"
	SwitchField  FieldType = "boolean"
	OneOfField   FieldType = "one_of"
	AnyOfField   FieldType = "any_of"
)

// Form is a set of questions from an agent or a tool.
type Form struct {
	Message string  `json:"message"`
	Fields  []Field `json:"fields"`
	// Schema is the JSON Schema that an answer must fit.
	Schema string `json:"schema"`
	// Values are the answer, as typed, by field. Only an AnyOfField has more than one.
	Values map[string][]string `json:"values,omitempty"`
}

// Field is one question.
type Field struct {
	Name        string    `json:"name"`
	Type        FieldType `json:"type"`
	Title       string    `json:"title"`
	Description string    `json:"description,omitempty"`
	Required    bool      `json:"required,omitempty"`
	// Format is email, uri, date or date-time, for some texts.
	Format  string   `json:"format,omitempty"`
	Default []string `json:"default,omitempty"`
	Options []Option `json:"options,omitempty"`
}

// Option is one of the values that a field or a setting can have.
type Option struct {
	Value       string `json:"value"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}
