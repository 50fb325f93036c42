package main

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// renamed holds the Go types whose own names would clash in one TypeScript module.
var renamed = map[string]string{
	"fault.Error":      "Fault",
	"fault.Code":       "FaultCode",
	"protocol.Event":   "RuntimeEvent",
	"provider.Draft":   "ProviderDraft",
	"provider.Kind":    "ProviderKind",
	"tool.Settings":    "ToolSettings",
	"tool.Search":      "SearchSettings",
	"timeline.File":    "KeptFile",
	"timeline.Content": "FileContent",
	"timeline.Option":  "Choice",
	"agent.Command":    "AgentCommand",
	"agent.Coding":     "CodingAgent",
	"timeline.Form":    "Questions",
	"timeline.Field":   "Question",
	"timeline.Link":    "Source",
	"protocol.Text":    "PlainText",
	"timeline.Kind":    "ItemKind",
}

// declarations are the TypeScript types met so far, by name.
type declarations struct {
	source map[string]string
	origin map[string]string
}

func typeScript(services []service) []byte {
	d := declarations{source: map[string]string{}, origin: map[string]string{}}
	var api strings.Builder
	api.WriteString("export interface Services {\n")
	for _, s := range services {
		fmt.Fprintf(&api, "  %s: {\n", s.Name)
		for _, m := range s.Methods {
			param, result := "", "void"
			if m.Param != nil {
				param = "params: " + d.of(m.Param)
			}
			if m.Result != nil {
				result = d.of(m.Result)
			}
			fmt.Fprintf(&api, "    /** %s */\n    %s(%s): Promise<%s>;\n", strings.Join(strings.Fields(m.Doc), " "), m.Name, param, result)
		}
		api.WriteString("  };\n")
	}
	out := header + api.String() + "}\n"
	for _, name := range slices.Sorted(maps.Keys(d.source)) {
		out += "\n" + d.source[name] + "\n"
	}
	return []byte(out)
}

func (d declarations) of(t types.Type) string {
	switch t := t.(type) {
	case *types.Pointer:
		return d.of(t.Elem())
	case *types.Slice:
		return d.of(t.Elem()) + "[]"
	case *types.Map:
		return "Record<string, " + d.of(t.Elem()) + ">"
	case *types.Named:
		return d.declare(t)
	case *types.Basic:
		if t.Info()&types.IsNumeric != 0 {
			return "number"
		} else if t.Kind() == types.Bool {
			return "boolean"
		}
		return "string"
	}
	panic(fmt.Sprintf("%s has no form in TypeScript", t))
}

func (d declarations) declare(t *types.Named) string {
	name, qualified := t.Obj().Name(), t.Obj().Pkg().Name()+"."+t.Obj().Name()
	if other, ok := renamed[qualified]; ok {
		name = other
	}
	if origin, met := d.origin[name]; met && origin != qualified {
		panic(fmt.Sprintf("%s and %s need different names in TypeScript", origin, qualified))
	} else if met {
		return name
	}
	d.origin[name] = qualified
	if fields, ok := t.Underlying().(*types.Struct); ok {
		d.source[name] = fmt.Sprintf("export interface %s {\n%s}", name, d.members(fields))
	} else if values := constants(t); len(values) > 0 {
		d.source[name] = fmt.Sprintf("export type %s =\n  | %s;", name, strings.Join(values, "\n  | "))
	} else {
		d.source[name] = fmt.Sprintf("export type %s = %s;", name, d.of(t.Underlying()))
	}
	return name
}

func (d declarations) members(fields *types.Struct) string {
	var out strings.Builder
	for i := range fields.NumFields() {
		name, options, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		if !fields.Field(i).Exported() || name == "-" {
			continue
		}
		if inner, isStruct := fields.Field(i).Type().Underlying().(*types.Struct); isStruct && fields.Field(i).Embedded() {
			out.WriteString(d.members(inner))
			continue
		}
		if options == "omitempty" {
			name += "?"
		}
		fmt.Fprintf(&out, "  %s: %s;\n", name, d.of(fields.Field(i).Type()))
	}
	return out.String()
}

func constants(t *types.Named) (values []string) {
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if constant, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(constant.Type(), t) {
			values = append(values, constant.Val().ExactString())
		}
	}
	return values
}
