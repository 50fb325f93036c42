//go:build limits

package main

import "testing"

func TestSlowLimits(t *testing.T) {
	for _, e := range excesses {
		if e.most != (cost{}) {
			t.Run(e.name, func(t *testing.T) { withstands(t, e) })
		}
	}
}
