// Package realagents has the tests that drive real coding agents through the runtime,
// with a scripted model. They are behind a build tag; `go run ./build agents` runs them.
package realagents
