package wire

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/internal/provider"
	"parley/internal/provider/schema"
	"parley/internal/tool"
)

// mostTools is the limit of OpenAI and Groq, which compatible services copy.
const mostTools = 128

// offer is the tools of a request, as its server takes them.
type offer struct {
	// functions have their schemas translated.
	functions []tool.Spec
	search    bool
	leftOut   []string
}

func (c *call) searches() bool { return c.Search && c.Model.Searches && !c.concedes(noTools) }

// offer takes no account of ToolsOff, which each format says in its own way.
func (c *call) offer() offer {
	if c.concedes(noTools) {
		return offer{}
	}
	offered := offer{search: c.searches()}
	room := len(c.Tools)
	switch kind := c.endpoint.Kind; {
	case kind == provider.Gemini && offered.search && !c.geminiMixes():
		// The user switched search on, so it wins unless the turn is already using functions.
		if len(c.Tools) > 0 && holds(c.Messages, ToolCall) {
			offered.search = false
		} else {
			room = 0
		}
	case kind == provider.Compatible && !c.endpoint.Local && c.endpoint.Preset != provider.PresetOpenRouter:
		room = mostTools
	}
	named := map[string]bool{tool.WebSearch: offered.search}
	for _, spec := range c.Tools {
		if named[spec.Name] {
			continue
		}
		named[spec.Name] = true
		dialect, sendable := c.dialect(spec)
		var err error
		spec.Schema, err = schema.Translate(spec.Schema, dialect)
		if err != nil || !sendable || legalName(spec.Name) != spec.Name || len(offered.functions) == room {
			offered.leftOut = append(offered.leftOut, spec.Name)
		} else {
			offered.functions = append(offered.functions, spec)
		}
	}
	return offered
}

// rejectedSchemas counts, by rejectedSchema, how often a server has refused a tool.
var rejectedSchemas sync.Map

type rejectedSchema struct{ producer, name string }

type rejection struct {
	schema string
	// again is true if the plain form was refused too.
	again bool
}

func (c *call) dialect(spec tool.Spec) (dialect schema.Dialect, sendable bool) {
	if noted, found := rejectedSchemas.Load(rejectedSchema{c.producer, spec.Name}); found && noted.(rejection).schema == string(spec.Schema) {
		return schema.Plain, !noted.(rejection).again
	}
	switch {
	case c.concedes(plainSchemas):
		return schema.Plain, true
	// Local servers write the schema into a prompt, often without its definitions.
	case c.endpoint.Kind == provider.Gemini, c.modelIs("gemini"), c.endpoint.Preset == provider.PresetOllama, c.endpoint.Preset == provider.PresetLMStudio:
		return schema.Inlined, true
	default:
		return schema.Standard, true
	}
}

// blamedTool finds the tool in the complaints of Gemini, Anthropic and OpenAI.
var blamedTool = regexp.MustCompile(`function_declarations\[(\d+)\]|tools\.(\d+)\.(?:custom\.)?input_schema|tools\[(\d+)\]\.(?:function\.)?parameters|schema for function '([^']+)'`)

// narrowBlamedTool makes the schema that a failure names plain, or if it was, leaves its tool out.
func (c *call) narrowBlamedTool(failed *failure) bool {
	match := blamedTool.FindStringSubmatch(failed.clues)
	if match == nil {
		return false
	}
	functions := c.offer().functions
	at, err := strconv.Atoi(match[1] + match[2] + match[3])
	if err != nil {
		at = slices.IndexFunc(functions, func(spec tool.Spec) bool { return strings.EqualFold(spec.Name, match[4]) })
	}
	if at < 0 || at >= len(functions) {
		return false
	}
	spec := c.Tools[slices.IndexFunc(c.Tools, func(spec tool.Spec) bool { return spec.Name == functions[at].Name })]
	dialect, _ := c.dialect(spec)
	rejectedSchemas.Store(rejectedSchema{c.producer, spec.Name}, rejection{string(spec.Schema), dialect == schema.Plain})
	return true
}

// function is a tool's declaration in Chat Completions.
type function struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters"`
}

// object is JSON for which the SDKs' types would lose something.
type object = map[string]any

func (c *call) modelIs(families ...string) bool {
	return mentions(strings.ToLower(c.Model.ID), families...)
}

func holds(messages []Message, kind PartKind) bool {
	return slices.ContainsFunc(messages, func(m Message) bool { return m.holds(kind) })
}

func (m Message) holds(kind PartKind) bool {
	return slices.ContainsFunc(m.Parts, func(part Part) bool { return part.Kind == kind })
}
