//go:build linux

// Command bench measures Parley beside its baselines and prints a Markdown table.
// `go run ./build bench` prepares and runs it; docs/performance.md has the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"parley/internal/engine/acp/acptest"
)

type benchmark struct {
	name    string
	measure func(*lab) ([]row, error)
}

var benchmarks = []benchmark{
	{"launch", measureLaunch},
	{"idle", measureIdle},
	{"open", measureOpening},
	{"render", measureRendering},
	{"ask", measureAsk},
	{"reply", measureReply},
	{"streams", measureStreams},
	{"team", measureTeam},
	{"tools", measureTools},
	{"servers", measureServers},
	{"photos", measurePhotos},
	{"documents", measureDocuments},
	{"checkpoint", measureCheckpoint},
	{"acp", measureACP},
	{"typing", measureTyping},
	{"diff", measureDiff},
	{"panes", measurePanes},
	{"search", measureSearch},
	{"import", measureImport},
	{"terminal", measureTerminal},
	{"workflow", measureWorkflow},
	{"scale", measureScale},
}

func main() {
	acptest.Main()
	log.SetFlags(0)
	var in inputs
	flag.StringVar(&in.parley, "parley", "", "the folder of both programs")
	flag.StringVar(&in.windows, "windows", "", "the folder of the baseline windows")
	flag.StringVar(&in.openCode, "opencode", "", "the folder that OpenCode is installed in")
	flag.StringVar(&in.pages, "pages", "", "the built pages of frontend/bench")
	flag.StringVar(&in.database, "database", "", "where the big database is kept between runs")
	asServer := flag.Bool(mcpFlag, false, "be the MCP server that the benchmarks use")
	flag.Parse()
	task := func() error { return run(in, flag.Args()) }
	if *asServer {
		task = serveMCP
	}
	if err := task(); err != nil {
		log.Fatal(err)
	}
}

func run(in inputs, names []string) error {
	var known []string
	for _, b := range benchmarks {
		known = append(known, b.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("there is no benchmark %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	if err := errors.Join(raiseLoopback(), adoptVersion(in.parley)); err != nil {
		return err
	}
	var rows []row
	var failures []error
	for _, b := range benchmarks {
		if len(names) > 0 && !slices.Contains(names, b.name) {
			continue
		}
		log.Printf("==> Measuring %s", b.name)
		started := time.Now()
		measured, err := inLab(in, b.measure)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", b.name, err))
		}
		rows = append(rows, measured...)
		log.Printf("    took %s", time.Since(started).Round(time.Second))
	}
	_, err := os.Stdout.WriteString(table(rows))
	return errors.Join(append(failures, err)...)
}
