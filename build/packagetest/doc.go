// Package packagetest checks the packages in build/bin, as `go run ./build verify`.
package packagetest
