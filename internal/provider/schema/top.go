package schema

import (
	"maps"
	"reflect"
	"slices"
)

// top returns the whole schema as an object with properties, the only form that providers take there.
func (w *walker) top() (node, error) {
	top := w.rewrite(w.root, true)
	if w.spent() {
		return nil, errTooLarge
	}
	if !flatten(top) {
		return nil, errNotObject
	}
	top["type"] = "object"
	properties(top)
	moved := node{}
	for _, keyword := range []string{"enum", "const", "not"} {
		if held, has := top[keyword]; has {
			moved[keyword] = held
			delete(top, keyword)
		}
	}
	describe(top, moved)
	if w.dialect == Plain {
		reduce(top)
	}
	return top, nil
}

// flatten merges allOf, anyOf and oneOf into a schema, and reports whether an object can fit it.
func flatten(schema node) bool {
	if schema["type"] != nil && !allows(schema, "object") {
		return false
	}
	for _, member := range take(schema, "allOf") {
		if !flatten(member) {
			return false
		}
		absorb(schema, member)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		members := take(schema, keyword)
		if len(members) == 0 {
			continue
		}
		if members = slices.DeleteFunc(members, func(member node) bool { return !flatten(member) }); len(members) == 0 {
			return false
		}
		describe(schema, node{keyword: outlines(members)})
		absorb(schema, union(members))
	}
	return true
}

// outlines says which properties, and which fixed values, go together.
func outlines(members []node) []node {
	outlined := make([]node, len(members))
	for i, member := range members {
		brief := node{}
		for name, held := range properties(member) {
			property, _ := held.(node)
			fixed := maps.Clone(property)
			maps.DeleteFunc(fixed, func(keyword string, _ any) bool { return keyword != "const" && keyword != "enum" })
			brief[name] = fixed
		}
		outlined[i] = node{"properties": brief}
		for _, keyword := range []string{"required", "description"} {
			if member[keyword] != nil {
				outlined[i][keyword] = member[keyword]
			}
		}
	}
	return outlined
}

// union has every member's properties, and requires those that all require.
func union(members []node) node {
	forms := map[string][]any{}
	common := required(members[0])
	for _, member := range members {
		own := required(member)
		common = slices.DeleteFunc(common, func(name any) bool { return !slices.Contains(own, name) })
		for name, property := range properties(member) {
			if !slices.ContainsFunc(forms[name], func(form any) bool { return reflect.DeepEqual(form, property) }) {
				forms[name] = append(forms[name], property)
			}
		}
	}
	named := node{}
	for name, alternatives := range forms {
		if named[name] = alternatives[0]; len(alternatives) > 1 {
			named[name] = node{"anyOf": alternatives}
		}
	}
	if len(common) == 0 {
		return node{"properties": named}
	}
	return node{"properties": named, "required": common}
}
