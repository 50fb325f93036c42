package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/handler"

	"parley/internal/api"
	"parley/internal/fault"
	"parley/internal/protocol"
)

func methods(services api.Services) handler.Map {
	all := handler.Map{}
	for name, method := range services.Methods() {
		answer := handler.New(method.Function)
		all[name] = withFaults(func(ctx context.Context, request *jrpc2.Request) (any, error) {
			if err := method.Admit(); err != nil {
				return nil, err
			}
			return answer(ctx, request)
		})
	}
	return all
}

// withFaults sends every failure, a panic included, as a fault in the error's data.
func withFaults(answer jrpc2.Handler) jrpc2.Handler {
	return func(ctx context.Context, request *jrpc2.Request) (result any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				slog.Error("method panicked", "method", request.Method(), "stack", string(debug.Stack()))
				err = fmt.Errorf("%v", cause)
			}
			if err == nil {
				return
			}
			if badParameters, ok := errors.AsType[*jrpc2.Error](err); ok {
				err = fault.BadRequest(badParameters.Message)
			}
			f := fault.From(err)
			if (f.Code == fault.Internal || f.Code == fault.StorageFailed || f.Code == fault.DiskFull) && ctx.Err() == nil && !errors.Is(err, context.Canceled) {
				slog.Error("call failed", "method", request.Method(), "error", f)
			}
			result, err = nil, errorOf(f)
		}()
		return answer(ctx, request)
	}
}

func errorOf(f *fault.Error) *jrpc2.Error {
	return (&jrpc2.Error{Code: protocol.FaultErrorCode, Message: f.Message}).WithData(f)
}
