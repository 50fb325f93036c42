// Command parley is Parley's runtime and its command line. It is free of cgo,
// so it starts at once and runs where there is no display.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"parley/internal/attachment/decode"
	"parley/internal/cli"
	"parley/internal/runtime"
)

func main() {
	os.Exit(cli.Main(beyondTheClient()...))
}

// beyondTheClient are the commands that need what a client does not link.
func beyondTheClient() []*cobra.Command {
	return []*cobra.Command{runtime.Command(), cli.Serve(runtime.Serve), decode.Command(), decode.ConvertCommand()}
}
