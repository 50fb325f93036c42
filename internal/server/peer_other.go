//go:build !linux

package server

import "net"

// fromChild cannot tell here. A client declares it from its own environment.
func fromChild(net.Conn) bool { return false }
