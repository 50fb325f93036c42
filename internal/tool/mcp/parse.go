package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"parley/internal/tool"
)

const (
	byteOrderMark = "\ufeff"
	maxPasted     = 1 << 20
	// maxBrackets bounds the depth to which the parser recurses.
	maxBrackets = 20_000
)

var (
	codeFence = regexp.MustCompile("(?s)^```[a-zA-Z0-9]*(.*?)```$")
	// placeholder matches what other programs fill in, such as ${input:key}, ${env:KEY} or ${workspaceFolder}.
	placeholder = regexp.MustCompile(`\$\{[^}]+\}`)
	// editorPlaceholder leaves out ${NAME}, which in a command may be meant for a shell.
	editorPlaceholder = regexp.MustCompile(`\$\{((input|env|config):[^}]+|workspaceFolder|userHome)\}`)
)

// ParseJSON reads servers, in their order, from the JSON that Claude, Cursor
// and VS Code use, or from a part of it. A lone entry gives a draft with no name.
func ParseJSON(text string) ([]tool.ServerDraft, error) {
	root, err := parseLoosely(text)
	if err != nil {
		return nil, err
	}
	var drafts []tool.ServerDraft
	for _, member := range entriesOf(root) {
		name := nameOf(member)
		draft, err := readEntry(name, member.Value)
		if err != nil {
			return nil, badServer("the entry %.64q %v", name, err)
		}
		if slices.ContainsFunc(drafts, func(other tool.ServerDraft) bool { return strings.EqualFold(other.Name, draft.Name) }) {
			return nil, badServer("the JSON has two servers called %.64q", name)
		}
		drafts = append(drafts, draft)
	}
	if len(drafts) == 0 {
		return nil, badServer(`the JSON has no server in it, as in {"mcpServers": {"NAME": {"command": "npx", "args": ["PACKAGE"]}}}`)
	}
	return drafts, nil
}

func parseLoosely(text string) (hujson.Value, error) {
	if len(text) > maxPasted || strings.Count(text, "{")+strings.Count(text, "[") > maxBrackets {
		return hujson.Value{}, badServer("the JSON is over 1 MB or 20,000 objects, so paste only its mcpServers")
	}
	text = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), byteOrderMark))
	text = codeFence.ReplaceAllString(text, "$1")
	// Web pages and word processors change spaces and quotes.
	retyped := strings.NewReplacer("\u00a0", " ", "\u3000", " ", "“", `"`, "”", `"`).Replace(text)
	var first error
	for _, candidate := range []string{text, "{" + text + "\n}", retyped, "{" + retyped + "\n}"} {
		root, err := hujson.Parse([]byte(strings.TrimSuffix(candidate, ",") + "\n"))
		if err == nil {
			root.Standardize()
			return root, nil
		}
		first = cmp.Or(first, err)
	}
	// The rest of the parser's error quotes the text, which may be a secret.
	place, _, _ := strings.Cut(strings.TrimPrefix(first.Error(), "hujson: "), ":")
	return hujson.Value{}, badServer("the JSON is not valid at %s", place)
}

// entriesOf returns the members that are servers, from below whatever wraps them.
func entriesOf(value hujson.Value) []hujson.ObjectMember {
	object, isObject := value.Value.(*hujson.Object)
	if !isObject {
		return nil
	}
	if isEntry(value) {
		return []hujson.ObjectMember{{Name: hujson.Value{Value: hujson.String("")}, Value: value}}
	}
	var entries []hujson.ObjectMember
	wrapped := false
	for _, member := range object.Members {
		if slices.Contains([]string{"mcpServers", "servers", "mcp", "context_servers"}, nameOf(member)) && !isEntry(member.Value) {
			wrapped, entries = true, append(entries, entriesOf(member.Value)...)
		}
	}
	if wrapped {
		return entries
	}
	return slices.DeleteFunc(slices.Clone(object.Members), func(member hujson.ObjectMember) bool { return member.Value.Value.Kind() != '{' })
}

func isEntry(value hujson.Value) bool {
	return slices.ContainsFunc([]string{"/command", "/url", "/serverUrl", "/httpUrl"}, func(pointer string) bool {
		field := value.Find(pointer)
		return field != nil && field.Value.Kind() != '{'
	})
}

func nameOf(member hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }

// entry has the fields of every dialect.
type entry struct {
	Name, Type, Transport, Cwd, EnvFile string
	URL, ServerURL, HTTPURL             string
	Command                             words
	Args                                []word
	Env, Environment, Headers           map[string]word
}

func readEntry(name string, value hujson.Value) (tool.ServerDraft, error) {
	var e entry
	if err := json.Unmarshal(value.Pack(), &e); err != nil {
		if wrong, isWrong := errors.AsType[*json.UnmarshalTypeError](err); isWrong {
			return tool.ServerDraft{}, fmt.Errorf("has the wrong kind of value in %q", strings.ToLower(wrong.Field))
		}
		return tool.ServerDraft{}, errors.New("is not valid JSON")
	}
	draft := tool.ServerDraft{Name: cmp.Or(name, e.Name), Dir: e.Cwd, URL: cmp.Or(e.URL, e.ServerURL, e.HTTPURL)}
	for _, part := range slices.Concat(e.Command, e.Args) {
		draft.Command = append(draft.Command, string(part))
	}
	if len(draft.Command) == 1 {
		draft.Command = splitCommand(draft.Command[0])
	}
	switch kind := strings.ToLower(cmp.Or(e.Type, e.Transport)); kind {
	case "", "remote":
	case "stdio", "local":
		draft.Transport = tool.Stdio
	case "sse":
		draft.Transport = tool.SSE
	case "http", "streamable-http", "streamable_http", "streamablehttp":
		draft.Transport = tool.HTTP
	default:
		return draft, fmt.Errorf("has the type %.20q, and not stdio, http or sse", kind)
	}
	switch {
	case draft.URL != "" && len(e.Command) == 0:
		draft.Command, draft.Headers = nil, texts(e.Headers)
	case draft.URL != "" || len(e.Command) == 0:
		return draft, errors.New(`needs either a "command" or a "url"`)
	case e.EnvFile != "":
		return draft, errors.New(`has an "envFile", whose variables must be put in "env"`)
	case e.Env == nil:
		draft.Env = texts(e.Environment)
	default:
		draft.Env = texts(e.Env)
	}
	values := slices.Concat(slices.Collect(maps.Values(draft.Env)), slices.Collect(maps.Values(draft.Headers)), []string{draft.URL, draft.Dir})
	if unfilled := cmp.Or(placeholder.FindString(strings.Join(values, " ")), editorPlaceholder.FindString(strings.Join(draft.Command, " "))); unfilled != "" {
		return draft, fmt.Errorf("has the placeholder %.64s, which must be replaced with its value", unfilled)
	}
	return draft, nil
}

// splitCommand splits "npx -y server", given as one string, but not a path with a space in it.
func splitCommand(line string) []string {
	if parts := strings.Fields(line); len(parts) > 1 && !strings.ContainsAny(parts[0], `/\`) && !strings.ContainsAny(line, `"'`) {
		return parts
	}
	return []string{line}
}

// word is a string, or a number or boolean that someone left unquoted.
type word string

func (w *word) UnmarshalJSON(data []byte) error {
	if bytes.ContainsAny(data[:1], `"{[n`) {
		return json.Unmarshal(data, (*string)(w))
	}
	*w = word(data)
	return nil
}

// words is a list, or a single word.
type words []word

func (w *words) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]word)(w))
}

func texts(values map[string]word) map[string]string {
	if len(values) == 0 {
		return nil
	}
	converted := make(map[string]string, len(values))
	for name, value := range values {
		converted[name] = string(value)
	}
	return converted
}
