package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/internal/tool"
)

// caller returns the Run of a tool. A server that has died is started again before the call, never after it.
func (in *instance) caller(name string) func(context.Context, json.RawMessage) (tool.Result, error) {
	return func(ctx context.Context, arguments json.RawMessage) (tool.Result, error) {
		if err := ctx.Err(); err != nil {
			return tool.Result{}, err
		}
		r := in.need()
		l, err := r.ready(ctx)
		if err != nil {
			return tool.Result{}, err
		}
		if len(bytes.TrimSpace(arguments)) == 0 {
			arguments = json.RawMessage("{}")
		}
		return r.converse(ctx, l, sdk.CallToolParams{Name: name, Arguments: arguments})
	}
}

// converse makes a call, and goes on with it for as long as the server comes back with forms.
func (r *run) converse(ctx context.Context, l *link, params sdk.CallToolParams) (tool.Result, error) {
	for round, gaveUp := 0, false; ; round++ {
		ctx, answer := withTap(ctx)
		answer.once = true
		result, err := l.call(ctx, params)
		switch {
		case err != nil && ctx.Err() != nil:
			return tool.Result{}, ctx.Err()
		case err != nil:
			return tool.Result{}, r.callFailed(l, answer, err)
		case len(result.InputRequests) == 0 || gaveUp || round == maxRounds:
			return toResult(result, answer), nil
		}
		params.RequestState = result.RequestState
		if params.InputResponses, gaveUp, err = askAll(ctx, result.InputRequests); err != nil {
			return tool.Result{}, err
		} else if params.InputResponses == nil {
			return toResult(result, answer), nil
		}
	}
}

func (l *link) call(ctx context.Context, params sdk.CallToolParams) (*sdk.CallToolResult, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.life, cancel)()
	defer l.calls.add(ctx)()
	var (
		result *sdk.CallToolResult
		err    error
	)
	// Writing to a program that has stopped reading ignores ctx.
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = l.session.CallTool(ctx, &params)
	}()
	select {
	case <-done:
		return result, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// callFailed words an error for the model, and retires the run if the error was its end.
func (r *run) callFailed(l *link, answer *tap, err error) error {
	in := r.instance
	var answered, broken bool
	answer.update(func() { answered, broken = answer.result != nil, answer.broken })
	_, refused := errors.AsType[*jsonrpc.Error](err)
	gone := l.life.Err() != nil || errors.Is(err, sdk.ErrConnectionClosed) || l.process != nil && !refused && !answered
	if !gone && !broken {
		return errors.New(in.log.Mask(err.Error()))
	}
	failure := l.explain(err)
	r.fail(failure)
	in.mu.Lock()
	defer in.mu.Unlock()
	if l.process != nil {
		r.stop()
	} else if in.life.Err() == nil {
		// Closing the session lets the calls beside this one finish.
		in.background.Go(func() { _ = l.session.Close() })
	}
	return r.failure
}
