package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"mime"
	"net/url"
	"path"
	"reflect"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/internal/tool"
)

func toResult(called *sdk.CallToolResult, answer *tap) tool.Result {
	if called.InputRequests != nil || called.RequestState != "" {
		return tool.Result{Failed: true, Text: "The tool did not finish: it asked for further input, which Parley cannot give it."}
	}
	result := tool.Result{Failed: called.IsError}
	var texts []string
	attach := func(name, mediaType string, data []byte) {
		mediaType = cmp.Or(mediaType, "application/octet-stream")
		if name = cmp.Or(name, fmt.Sprint("result-", len(result.Files)+1)); path.Ext(name) == "" {
			name += extension(mediaType)
		}
		result.Files = append(result.Files, tool.File{Name: name, MIME: mediaType, Data: data})
	}
	for _, content := range called.Content {
		switch content := content.(type) {
		case *sdk.TextContent:
			texts = append(texts, content.Text)
		case *sdk.ImageContent:
			attach("", content.MIMEType, content.Data)
		case *sdk.AudioContent:
			attach("", content.MIMEType, content.Data)
		case *sdk.ResourceLink:
			texts = append(texts, strings.TrimSpace(fmt.Sprintf("Resource %s <%s> %s", cmp.Or(content.Title, content.Name), content.URI, content.Description)))
		case *sdk.EmbeddedResource:
			if resource := content.Resource; resource != nil && resource.Blob != nil {
				attach(fileName(resource.URI), resource.MIMEType, resource.Blob)
			} else if resource != nil {
				texts = append(texts, fmt.Sprintf("Resource <%s>:\n%s", resource.URI, resource.Text))
			}
		}
	}
	if data := called.StructuredContent; data != nil && !slices.ContainsFunc(texts, func(text string) bool { return repeats(text, data) }) {
		var written struct{ StructuredContent json.RawMessage }
		if answer.decode(&written); written.StructuredContent == nil {
			written.StructuredContent, _ = json.Marshal(data)
		}
		texts = append(texts, string(written.StructuredContent))
	}
	result.Text = strings.Join(texts, "\n\n")
	return result
}

// repeats reports whether text says what the structured content does. Server
// libraries wrap a result that is not an object in one with a single key.
func repeats(text string, structured any) bool {
	var decoded any
	isJSON := json.Unmarshal([]byte(text), &decoded) == nil
	same := func(value any) bool { return value == text || isJSON && reflect.DeepEqual(value, decoded) }
	if wrapper, isObject := structured.(map[string]any); isObject && len(wrapper) == 1 {
		for _, value := range wrapper {
			if same(value) {
				return true
			}
		}
	}
	return same(structured)
}

func extension(mediaType string) string {
	known, _ := mime.ExtensionsByType(mediaType)
	if _, subtype, _ := strings.Cut(mediaType, "/"); slices.Contains(known, "."+subtype) {
		return "." + subtype
	}
	if len(known) == 0 {
		return ""
	}
	return known[0]
}

// fileName returns the last part of a resource's address, or "".
func fileName(uri string) string {
	address, err := url.Parse(uri)
	if err != nil {
		return ""
	}
	if name := strings.Trim(path.Base(strings.ReplaceAll(address.Path, `\`, "/")), "./"); validName(name) {
		return name
	}
	return ""
}
