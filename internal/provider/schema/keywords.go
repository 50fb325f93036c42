package schema

import (
	"maps"
	"slices"
	"strings"
)

// modernise turns older drafts' forms into 2020-12, which Anthropic checks, and
// gives an array the items on which OpenAI insists.
func modernise(schema node) {
	if tuple, isTuple := schema["items"].([]any); isTuple {
		schema["items"] = schema["additionalItems"]
		delete(schema, "additionalItems")
		if len(tuple) > 0 {
			schema["prefixItems"] = tuple
		}
	}
	if schema["items"] == nil && allows(schema, "array") {
		schema["items"] = node{}
	}
	for exclusive, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
		if on, isFlag := schema[exclusive].(bool); isFlag {
			delete(schema, exclusive)
			if on && schema[bound] != nil {
				schema[exclusive] = schema[bound]
				delete(schema, bound)
			}
		}
	}
	if _, isList := schema["required"].([]any); !isList {
		delete(schema, "required")
	}
	maps.DeleteFunc(schema, func(keyword string, held any) bool { return held == nil && keyword != "const" && keyword != "default" })
}

func allows(schema node, kind string) bool {
	kinds, _ := schema["type"].([]any)
	return schema["type"] == kind || slices.Contains(kinds, any(kind))
}

// simplify drops what only references needed.
func simplify(schema node) {
	maps.DeleteFunc(schema, func(keyword string, _ any) bool { return strings.HasPrefix(keyword, "$") })
	if only, has := schema["const"]; has {
		schema["enum"] = []any{only}
		delete(schema, "const")
		if _, isText := only.(string); isText && schema["type"] == nil {
			schema["type"] = "string"
		}
	}
}

// reduce moves all but the commonest keywords into the description.
func reduce(schema node) {
	for _, member := range take(schema, "allOf") {
		absorb(schema, member)
	}
	if schema["anyOf"] == nil && schema["oneOf"] != nil {
		schema["anyOf"] = schema["oneOf"]
		delete(schema, "oneOf")
	}
	moved := node{}
	for keyword, held := range schema {
		list, isList := held.([]any)
		switch keyword {
		case "description", "properties", "required", "items", "anyOf":
			continue
		case "type":
			if !isList {
				continue
			}
			if at := slices.IndexFunc(list, func(kind any) bool { return kind != "null" }); at >= 0 {
				schema[keyword], moved[keyword] = list[at], held
				continue
			}
		case "enum":
			if !slices.ContainsFunc(list, func(value any) bool { _, isText := value.(string); return !isText }) {
				continue
			}
		}
		moved[keyword] = held
		delete(schema, keyword)
	}
	describe(schema, moved)
	if len(schema) == 0 || (len(schema) == 1 && schema["description"] != nil) {
		schema["type"] = "string"
	}
}

// describe tells the model in words of rules that the schema no longer holds.
func describe(schema, rules node) {
	if len(rules) > 0 {
		description, _ := schema["description"].(string)
		schema["description"] = strings.TrimSpace(description + " Must also fit: " + encode(rules))
	}
}

// take removes a keyword that holds a list of schemas, and returns them.
func take(schema node, keyword string) (members []node) {
	list, _ := schema[keyword].([]any)
	delete(schema, keyword)
	for _, held := range list {
		if member, isSchema := held.(node); isSchema {
			members = append(members, member)
		}
	}
	return members
}

// absorb adds the rules of another schema that applies as well.
func absorb(schema, other node) {
	for keyword, held := range other {
		_, has := schema[keyword]
		switch {
		case !has:
			schema[keyword] = held
		case keyword == "required":
			names := slices.Clone(required(schema))
			for _, name := range required(other) {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
			schema[keyword] = names
		case keyword == "properties":
			own := properties(schema)
			for name, property := range properties(other) {
				added, _ := property.(node)
				if present, isSchema := own[name].(node); isSchema {
					absorb(present, added)
				} else {
					own[name] = property
				}
			}
		}
	}
}

// properties returns a schema's properties, which it is given if it has none.
func properties(schema node) node {
	named, isMap := schema["properties"].(node)
	if !isMap {
		named = node{}
		schema["properties"] = named
	}
	return named
}

func required(schema node) []any {
	names, _ := schema["required"].([]any)
	return slices.DeleteFunc(slices.Clone(names), func(name any) bool { _, isText := name.(string); return !isText })
}
