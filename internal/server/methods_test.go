package server

import (
	"context"
	"log/slog"
	"strings"
	"testing"

	"github.com/creachadair/jrpc2"
	"github.com/stretchr/testify/assert"
)

func TestACallThatANewerOneCancelledIsNotLogged(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	_, err := withFaults(func(context.Context, *jrpc2.Request) (any, error) { return nil, context.Canceled })(t.Context(), new(jrpc2.Request))
	assert.Error(t, err)
	assert.NotContains(t, log.String(), "call failed")
}
