package api

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/access"
	"parley/internal/event"
	"parley/internal/fault"
	"parley/internal/protocol"
)

func TestAProgramThatParleyStartedPublishesNothing(t *testing.T) {
	services, end := (&Backend{Events: new(event.Hub)}).For(Visitor{Account: access.House, Child: true})
	defer end()
	for _, change := range []protocol.ShareChange{{Public: new(true)}, {Reasoning: new(true)}, {Public: new(false), Tools: new(true)}} {
		_, err := services.Shares.Change(t.Context(), change)
		assert.True(t, fault.Is(err, fault.OfChild().Code))
	}
}
