// Package soaktest runs one mixed load against the built programs, while the runtime is killed,
// its disk fails or its provider stalls, and for a long time with the window open.
// The tests need the build tag soak and a mount namespace of their own: run `go run ./build soak`.
package soaktest
