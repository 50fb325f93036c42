// Command cmd is the scripted ACP agent of package acptest.
package main

import "parley/internal/engine/acp/acptest"

func main() { acptest.Serve() }
