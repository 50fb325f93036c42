package main

import (
	"context"
	"encoding/json"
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
	if err := generateWords(ctx); err != nil {
		return err
	}
	if err := generateScripts(ctx); err != nil {
		return err
	}
	return run(withEnv(command(ctx, "go", "run", "./build/generate"), "CGO_ENABLED=0"))
}

// generateWords gives the terminal the view's sentences. Vite is there to read TypeScript.
func generateWords(ctx context.Context) error {
	const script = `console.log((await (await import("vite")).runnerImport("./src/i18n/forGo.ts")).module.json)`
	if err := installPackages(ctx, viewDir); err != nil {
		return err
	}
	words, err := outputOf(inDir(viewDir, command(ctx, "node", "--input-type=module", "--eval", script)))
	if err != nil {
		return err
	}
	return text("internal/words/words_gen.json", words).write()
}

// generateScripts bundles the TypeScript that runs outside the view. What it writes is committed, so that Go builds without Node.
func generateScripts(ctx context.Context) error {
	const script = `console.log((await (await import("vite")).runnerImport("./standalone/bundle.ts")).module.json)`
	bundled, err := outputOf(inDir(viewDir, command(ctx, "node", "--input-type=module", "--eval", script)))
	if err != nil {
		return err
	}
	var scripts map[string]string
	err = json.Unmarshal([]byte(bundled), &scripts)
	for name, code := range scripts {
		err = errors.Join(err, text(name, code).write())
	}
	return err
}

// checkGenerated fails when generating changes anything. It needs no git, and works with uncommitted changes.
func checkGenerated(ctx context.Context) error {
	generated := func() (string, error) { return fingerprint(handWritten, "internal", viewDir+"/src", viewDir+"/public") }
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
	return !isFolder && !strings.Contains(name, "_gen.") && !strings.HasSuffix(name, ".gen.ts")
}
