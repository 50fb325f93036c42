//go:build !linux && !darwin

package codec

func systemLibrary() *library { return nil }
