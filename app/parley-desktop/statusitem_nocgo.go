//go:build darwin && !cgo

package main

// The menu bar is out of reach without cgo, which is how other systems check the code for macOS.

func watchTrayHost(report func(hosted bool)) { report(false) }

func placeStatusItem(func(row)) (draw func(trayLook)) { return nil }

func removeStatusItem() {}
