//go:build darwin || windows

package keys

func keyringPresent() bool { return true }
