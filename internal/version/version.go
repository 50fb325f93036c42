// Package version names the build.
package version

// Version is set by the build task. A client and a runtime talk only when theirs are equal.
var Version = "dev"
