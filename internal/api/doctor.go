package api

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"parley/internal/access"
	"parley/internal/agent/known"
	"parley/internal/child"
	"parley/internal/diagnosis"
	"parley/internal/protocol"
	"parley/internal/provider"
)

const providerCheckTimeout = 15 * time.Second

// Doctor checks the database, and that each provider answers.
func (s System) Doctor(ctx context.Context) (protocol.Diagnosis, error) {
	b := s.backend
	damage, keyPlace := b.Store.Check(ctx), b.Providers.KeyPlace()
	providers, unlisted := b.Providers.List(ctx, access.House)
	checks := []protocol.Check{protocol.NewCheck("database", b.Paths.Database(), damage), protocol.NewCheck("keys", keyPlace, nil)}
	outcomes := []string{
		"runtime: ok", "database: " + diagnosis.Outcome(damage), fmt.Sprint("keys in the keyring: ", keyPlace != b.Paths.Keys()),
		fmt.Sprint("proxy in the settings: ", b.Settings.Get().Proxy != ""), fmt.Sprint("serving: ", b.Web.Address().Reach),
	}
	if unlisted != nil {
		checks, outcomes = append(checks, protocol.NewCheck("providers", "", unlisted)), append(outcomes, "providers: "+diagnosis.Outcome(unlisted))
	} else if len(providers) == 0 {
		checks = append(checks, protocol.Check{Name: "providers", Detail: "None is connected. Open the window, or run `parley provider add`."})
	}
	answers, kinds := s.askProviders(ctx, providers)
	return protocol.Diagnosis{Checks: append(checks, answers...), Report: diagnosis.Report(b.Paths,
		diagnosis.Section{Title: "Checks", Lines: outcomes}, diagnosis.Section{Title: "Providers", Lines: kinds},
		diagnosis.Section{Title: "MCP servers", Lines: s.serverStates(ctx)}, diagnosis.Section{Title: "Coding agents", Lines: s.codingAgents(ctx)},
		diagnosis.Section{Title: "Database", Lines: s.census(ctx)},
	)}, nil
}

// askProviders returns a check of each for the user, and a line with no name or address for the report.
func (s System) askProviders(ctx context.Context, providers []provider.Provider) ([]protocol.Check, []string) {
	ctx, cancel := context.WithTimeout(ctx, providerCheckTimeout)
	defer cancel()
	checks, lines := make([]protocol.Check, len(providers)), make([]string, len(providers))
	var asking sync.WaitGroup
	for i, p := range providers {
		asking.Go(func() {
			fresh, err := s.backend.Providers.Refresh(ctx, access.House, p.ID)
			checks[i] = protocol.NewCheck("provider "+p.Name, fmt.Sprintf("%s, models: %d", p.URL, fresh.ModelCount), err)
			preset, _ := provider.FindPreset(p.Preset)
			lines[i] = fmt.Sprintf("%s: %s (preset: %q, local: %t, key: %t, models: %d)", p.Kind, diagnosis.Outcome(err), preset.ID, p.Local, p.HasKey, fresh.ModelCount)
		})
	}
	asking.Wait()
	return checks, lines
}

func (s System) serverStates(ctx context.Context) (lines []string) {
	servers, err := s.backend.Tools.Servers.List(ctx, access.House)
	for _, server := range servers {
		lines = append(lines, fmt.Sprintf("%s: %s (tools: %d, fault: %q)", server.Transport, server.State, len(server.Tools), diagnosis.Cause(server.Error)))
	}
	return orFailure(lines, err)
}

func (s System) codingAgents(ctx context.Context) (lines []string) {
	agents, err := s.backend.Store.AllAgents(ctx)
	for _, a := range agents {
		if a.Coding == nil || len(a.Coding.Command) == 0 {
			continue
		}
		kind := "other"
		if slices.ContainsFunc(known.All, func(k known.Agent) bool { return k.ID == a.Coding.Known }) {
			kind = a.Coding.Known
		}
		lines = append(lines, fmt.Sprintf("%s (program found: %t, profiles: %d)", kind, child.OnPath(a.Coding.Command[0]), len(a.Coding.Profiles)))
	}
	return orFailure(lines, err)
}

func (s System) census(ctx context.Context) []string {
	schema, rows, err := s.backend.Store.Census(ctx)
	lines := []string{fmt.Sprint("schema version: ", schema)}
	for _, table := range slices.Sorted(maps.Keys(rows)) {
		lines = append(lines, fmt.Sprint(table, ": ", rows[table]))
	}
	return orFailure(lines, err)
}

func orFailure(lines []string, err error) []string {
	if err != nil {
		return append(lines, diagnosis.Outcome(err))
	}
	return lines
}
