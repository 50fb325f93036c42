package acp

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"parley/internal/engine/acp/rpc"
	"parley/internal/form"
	"parley/internal/timeline"
)

func (t *turn) elicit(params loose) question {
	if mode := params.Get("mode").Str; mode != "" && mode != "form" {
		return func(context.Context) any { return &rpc.Error{Code: rpc.BadParams, Message: "Only forms are supported"} }
	}
	return t.askForm(params.Get("message").Str, []byte(params.Get("requestedSchema").Raw), func(filled timeline.Form) any {
		content, err := form.Content(filled)
		if err != nil {
			return nil
		}
		return object{"action": "accept", "content": content}
	}, nil)
}

// askForm gives the agent what accept makes of the filled form, or else declined.
func (t *turn) askForm(message string, schema json.RawMessage, accept func(timeline.Form) any, declined any) question {
	blank, err := form.From(message, schema)
	if err != nil {
		t.remark("Its form cannot be shown: " + err.Error())
		return func(context.Context) any { return &rpc.Error{Code: rpc.BadParams, Message: err.Error()} }
	}
	item := timeline.Item{Kind: timeline.FormItem, Seq: t.next(), Card: &timeline.Card{Form: &blank}}
	return func(ctx context.Context) any {
		answered, err := t.sink.Ask(ctx, item)
		if err != nil || ctx.Err() != nil {
			return nil
		} else if answered.Card.Answer != timeline.Allowed {
			t.with(func() { t.denied = true })
			return declined
		}
		return accept(*answered.Card.Form)
	}
}

// askQwen puts the questions that Qwen sends as a permission request. It takes their answers by position.
func (t *turn) askQwen(questions loose, submit, cancel string) question {
	fields, required := object{}, []string{}
	for i, q := range questions.Array() {
		field := object{"type": "string"}
		if labels := texts(q.Get("options.#.label")); len(labels) > 0 {
			field["enum"] = labels
		}
		if q.Get("multiSelect").Bool() {
			field = object{"type": "array", "items": field}
		}
		field["title"] = q.Get("question").Str
		fields[strconv.Itoa(i)], required = field, append(required, strconv.Itoa(i))
	}
	schema, _ := json.Marshal(object{"type": "object", "properties": fields, "required": required})
	return t.askForm(strings.Join(texts(questions.Get("#.header")), ", "), schema, func(filled timeline.Form) any {
		result, answers := selected(submit), map[string]string{}
		for name, values := range filled.Values {
			answers[name] = strings.Join(values, ", ")
		}
		result["answers"] = answers
		return result
	}, selected(cancel))
}
