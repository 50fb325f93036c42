// Package windowtest drives real WebKitGTK windows on Linux, for tests and
// benchmarks. Programs run in a [Sandbox] on a [Desktop] of their own. Keys and
// clicks are real X events; a [Page] only looks, through WebKit's inspector.
//
// Its own tests need the programs in build/bin: `go run ./build test window`.
package windowtest
