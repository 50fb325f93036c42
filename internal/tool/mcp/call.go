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
		ctx, answer := withTap(ctx)
		answer.once = true
		result, err := l.call(ctx, name, arguments)
		switch {
		case err == nil:
			return toResult(result, answer), nil
		case ctx.Err() != nil:
			return tool.Result{}, ctx.Err()
		default:
			return tool.Result{}, r.callFailed(l, answer, err)
		}
	}
}

func (l *link) call(ctx context.Context, name string, arguments json.RawMessage) (*sdk.CallToolResult, error) {
	if len(bytes.TrimSpace(arguments)) == 0 {
		arguments = json.RawMessage("{}")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.life, cancel)()
	var (
		result *sdk.CallToolResult
		err    error
	)
	// Writing to a program that has stopped reading ignores ctx.
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = l.session.CallTool(ctx, &sdk.CallToolParams{Name: name, Arguments: arguments})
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
		return errors.New(in.log.mask(err.Error()))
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
