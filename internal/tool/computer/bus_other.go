//go:build !linux

package computer

func sessionBus() string { return "" }
