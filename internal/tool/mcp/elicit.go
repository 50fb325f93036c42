package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/internal/form"
	"parley/internal/tool"
)

const (
	methodElicit = "elicitation/create"
	// maxRounds is how often one call may come back for input.
	maxRounds = 10
	accepted  = "accept"
	cancelled = "cancel"
)

// formAnswer has its content even when that is empty, which the SDK would leave out.
type formAnswer struct {
	sdk.ElicitResult
	Content map[string]any `json:"content,omitzero"`
}

func cancellation() *formAnswer {
	return &formAnswer{ElicitResult: sdk.ElicitResult{Action: cancelled}}
}

type personKey struct{}

// OnBehalfOf returns servers' tools as one person calls them.
func OnBehalfOf(person string, tools []tool.Tool) (theirs []tool.Tool) {
	for _, t := range tools {
		run := t.Run
		t.Run = func(ctx context.Context, arguments json.RawMessage) (tool.Result, error) {
			return run(context.WithValue(ctx, personKey{}, person), arguments)
		}
		theirs = append(theirs, t)
	}
	return theirs
}

// calls are those that are running on a link.
type calls struct {
	mu      sync.Mutex
	running []*runningCall
}

type runningCall struct {
	ctx   context.Context
	forms sync.WaitGroup
	// open counts its forms, under the mutex of calls.
	open int
}

// add returns what ends the call's forms, and waits until none uses its surroundings.
func (c *calls) add(ctx context.Context) (end func()) {
	ctx, cancel := context.WithCancel(ctx)
	call := &runningCall{ctx: ctx}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running = append(c.running, call)
	return func() {
		c.mu.Lock()
		c.running = slices.DeleteFunc(c.running, func(other *runningCall) bool { return other == call })
		c.mu.Unlock()
		cancel()
		call.forms.Wait()
	}
}

// claim returns the call that a form belongs to, or nil. A server with one stream
// does not say which, and the newest of those with the fewest forms is likeliest.
func (c *calls) claim(params *sdk.ElicitParams) (call *runningCall, release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	candidates := slices.DeleteFunc(slices.Clone(c.running), func(other *runningCall) bool { return tapOf(other.ctx).formSchema(params) == nil })
	if len(candidates) == 0 {
		candidates = slices.Clone(c.running)
	}
	// A guess between two people might show one of them the other's form.
	if len(candidates) == 0 || slices.ContainsFunc(candidates, func(other *runningCall) bool {
		return other.ctx.Value(personKey{}) != candidates[0].ctx.Value(personKey{})
	}) {
		return nil, nil
	}
	slices.Reverse(candidates)
	call = slices.MinFunc(candidates, func(a, b *runningCall) int { return cmp.Compare(a.open, b.open) })
	call.open++
	call.forms.Add(1)
	return call, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		call.open--
		call.forms.Done()
	}
}

// answerForms takes the place of the SDK's handler, which refuses schemas that real servers send.
func (c *calls) answerForms(next sdk.MethodHandler) sdk.MethodHandler {
	return func(asking context.Context, method string, request sdk.Request) (sdk.Result, error) {
		params, isForm := request.GetParams().(*sdk.ElicitParams)
		if !isForm || params == nil {
			return next(asking, method, request)
		}
		call, release := c.claim(params)
		if call == nil {
			return cancellation(), nil
		}
		defer release()
		ctx, cancel := context.WithCancel(call.ctx)
		defer cancel()
		defer context.AfterFunc(asking, cancel)()
		answer, err := ask(ctx, params)
		if err != nil {
			return nil, err
		}
		return answer, nil
	}
}

// ask puts a form to the user of the call whose context this is.
func ask(ctx context.Context, params *sdk.ElicitParams) (*formAnswer, error) {
	if params.Mode != "" && params.Mode != "form" {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "Parley shows only forms"}
	}
	schema := tapOf(ctx).formSchema(params)
	if schema == nil {
		schema, _ = json.Marshal(params.RequestedSchema)
	}
	questions, err := form.From(params.Message, schema)
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
	}
	filled, answered, err := tool.Around(ctx).Ask(ctx, questions)
	if err != nil || !answered {
		return cancellation(), nil
	}
	content, err := form.Content(filled)
	return &formAnswer{sdk.ElicitResult{Action: accepted}, content}, err
}

// askAll answers the forms that a result of the newer protocol asks for. It returns
// nil if there are none, or anything else is wanted. Once one is cancelled, so are the rest.
func askAll(ctx context.Context, requests sdk.InputRequestMap) (answers sdk.InputResponseMap, gaveUp bool, err error) {
	for _, request := range requests {
		if _, isForm := request.(*sdk.ElicitParams); !isForm {
			return nil, false, nil
		}
	}
	answers = sdk.InputResponseMap{}
	for _, key := range slices.Sorted(maps.Keys(requests)) {
		answer := cancellation()
		if !gaveUp {
			if answer, err = ask(ctx, requests[key].(*sdk.ElicitParams)); err != nil {
				return nil, false, err
			}
		}
		answers[key], gaveUp = answer, answer.Action == cancelled
	}
	return answers, gaveUp, ctx.Err()
}
