package schema

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// The keywords that hold schemas. Anything else, such as a default, is data.
var (
	holdOne = []string{
		"items", "additionalItems", "additionalProperties", "unevaluatedItems", "unevaluatedProperties",
		"propertyNames", "contains", "not", "if", "then", "else",
	}
	holdList  = []string{"allOf", "anyOf", "oneOf", "prefixItems"}
	holdNamed = []string{"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"}
)

// walker copies a schema into a dialect.
type walker struct {
	root     node
	dialect  Dialect
	maxDepth int
	// depth and visits count the references that are being followed.
	depth  int
	visits map[string]int
	// size is roughly the bytes copied so far.
	size int
}

func (w *walker) spent() bool { return w.size > maxSize }

// rewrite copies a schema. atTop is true where it describes the arguments as a whole.
func (w *walker) rewrite(value any, atTop bool) node {
	source, _ := value.(node)
	copied := node{}
	if w.size += 2; w.spent() {
		return copied
	}
	if value == false {
		copied["not"] = node{}
	}
	for keyword, held := range source {
		if w.dialect == Standard || (keyword != "$defs" && keyword != "definitions") {
			copied[keyword] = w.rewriteKeyword(keyword, held, atTop)
		}
	}
	if ref, isRef := copied["$ref"].(string); isRef && (atTop || !w.keeps(ref)) {
		delete(copied, "$ref")
		absorb(copied, w.follow(ref, atTop))
	}
	modernise(copied)
	if w.dialect >= Inlined {
		simplify(copied)
	}
	if w.dialect == Plain && !atTop {
		reduce(copied)
	}
	return copied
}

func (w *walker) rewriteKeyword(keyword string, held any, atTop bool) any {
	w.size += len(keyword)
	switch held := held.(type) {
	case node:
		if slices.Contains(holdOne, keyword) {
			return w.rewrite(held, false)
		}
		if slices.Contains(holdNamed, keyword) {
			named := node{}
			for name, schema := range held {
				w.size += len(name)
				named[name] = w.rewrite(schema, false)
			}
			return named
		}
	case []any:
		if slices.Contains(holdList, keyword) || keyword == "items" {
			list := make([]any, len(held))
			for i, schema := range held {
				list[i] = w.rewrite(schema, atTop && strings.HasSuffix(keyword, "Of"))
			}
			return list
		}
	}
	w.size += len(encode(held))
	return held
}

// keeps reports whether a reference still leads somewhere after the rewrite.
func (w *walker) keeps(ref string) bool {
	defined := strings.Count(ref, "/") == 2 && (strings.HasPrefix(ref, "#/$defs/") || strings.HasPrefix(ref, "#/definitions/"))
	return w.dialect == Standard && (ref == "#" || defined) && w.resolve(ref) != nil
}

// follow writes out what a reference leads to, or past the bounds only its type.
func (w *walker) follow(ref string, atTop bool) node {
	target := w.resolve(ref)
	if w.visits[ref] == maxVisits || w.depth == w.maxDepth {
		if described, _ := target.(node); described["type"] != nil {
			return node{"type": described["type"]}
		}
		return node{}
	}
	w.visits[ref]++
	w.depth++
	followed := w.rewrite(target, atTop)
	w.visits[ref]--
	w.depth--
	return followed
}

// resolve returns nil for a reference that leads nowhere, or out of the document.
func (w *walker) resolve(ref string) any {
	document, fragment, _ := strings.Cut(ref, "#")
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	var at any = w.root
	if document != "" && document != w.root["$id"] {
		at = w.definition("$id", document)
	}
	if fragment != "" && fragment[0] != '/' {
		return w.definition("$anchor", fragment)
	}
	for _, step := range strings.Split(fragment, "/")[1:] {
		switch parent := at.(type) {
		case node:
			at = parent[strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")]
		case []any:
			index, err := strconv.Atoi(step)
			if err != nil || index < 0 || index >= len(parent) {
				return nil
			}
			at = parent[index]
		default:
			return nil
		}
	}
	return at
}

func (w *walker) definition(keyword, name string) any {
	for _, section := range []string{"$defs", "definitions"} {
		definitions, _ := w.root[section].(node)
		w.size += len(definitions)
		for _, key := range slices.Sorted(maps.Keys(definitions)) {
			if defined, _ := definitions[key].(node); defined[keyword] == name {
				return defined
			}
		}
	}
	return nil
}

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
