package tool

import (
	"context"
	"errors"

	"parley/internal/timeline"
)

// Surroundings are how a running tool reaches the user. The functions are safe for concurrent use, until Run returns.
type Surroundings struct {
	// Conversation and Keep are there for Foresee too. Keep stores a file with the conversation.
	Conversation string
	Keep         func(File) (timeline.File, error)
	// Above are the conversations that delegated this one, from the top.
	Above []string
	// Exact is set when a program reads the result, and no model: data then comes whole, and with nothing added.
	Exact bool
	// Foreseen is the effect that the call was admitted with, and Marked what Mark committed before a restart.
	Foreseen *timeline.Effect
	Marked   map[string]string
	// Output shows text as it comes. The Result's text replaces it.
	Output func(text string)
	// Ask shows a form, and returns it with its Values once they fit its schema, or false if the user cancels.
	Ask func(ctx context.Context, form timeline.Form) (timeline.Form, bool, error)
	// Mark commits values with the call's item. It fails once the turn is stopping.
	Mark func(values map[string]string) error
}

type surroundingsKey struct{}

// Surround returns the context to run a tool in.
func Surround(ctx context.Context, s Surroundings) context.Context {
	return context.WithValue(ctx, surroundingsKey{}, s)
}

// Around returns a running tool's surroundings. With none, output goes nowhere and every form is cancelled.
func Around(ctx context.Context) Surroundings {
	if s, found := ctx.Value(surroundingsKey{}).(Surroundings); found {
		return s
	}
	return Surroundings{
		Keep:   func(File) (timeline.File, error) { return timeline.File{}, errors.ErrUnsupported },
		Output: func(string) {},
		Mark:   func(map[string]string) error { return nil },
		Ask:    func(_ context.Context, form timeline.Form) (timeline.Form, bool, error) { return form, false, nil },
	}
}
