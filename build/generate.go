package main

import (
	"context"
	"errors"
	"path"
	"strings"
)

func generateTask(ctx context.Context, _ []string) error {
	if err := sqlc.run(ctx, "generate", "--file", "internal/store/sqlc.yaml"); err != nil {
		return err
	}
	return generateClient(ctx)
}

func generateClient(ctx context.Context) error {
	return run(withEnv(command(ctx, "go", "run", "./build/generate"), "CGO_ENABLED=0"))
}

// checkGenerated fails when generating changes anything. It needs no git, and works with uncommitted changes.
func checkGenerated(ctx context.Context) error {
	generated := func() (string, error) { return fingerprint(handWritten, "internal", viewDir+"/src") }
	before, err := generated()
	if err != nil {
		return err
	}
	if err := generateClient(ctx); err != nil {
		return err
	}
	after, err := generated()
	if err == nil && after != before {
		return errors.New("the generated client was out of date and has been rewritten; commit the change")
	}
	return err
}

func handWritten(name string) bool {
	isFolder := path.Ext(name) == ""
	return !isFolder && !strings.HasSuffix(name, "_gen.go") && !strings.HasSuffix(name, ".gen.ts")
}
