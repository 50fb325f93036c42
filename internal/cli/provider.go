package cli

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
	"parley/internal/provider"
)

var kinds = []string{string(provider.Anthropic), string(provider.OpenAI), string(provider.Gemini), string(provider.Compatible)}

func (a *app) provider() *cobra.Command {
	list := a.providerList()
	cmd := &cobra.Command{Use: "provider", Short: "Connect, list and remove model providers", Args: cobra.NoArgs, RunE: list.RunE}
	cmd.AddCommand(a.providerAdd(), list, a.providerModels(),
		named("remove NAME", "Disconnect a provider and forget its key; conversations stay", a.providerNames, func(id protocol.ID) error {
			return a.client.Providers.Remove(id)
		}))
	return cmd
}

func (a *app) providerAdd() *cobra.Command {
	var add protocol.AddProvider
	var keyVariable string
	var presets []string
	for _, preset := range provider.Presets() {
		presets = append(presets, preset.ID)
	}
	cmd := &cobra.Command{
		Use:   "add NAME",
		Short: "Connect a provider",
		Long:  "Connect a provider. These names are presets, and need no --kind or --url:\n" + strings.Join(presets, ", ") + ".",
		Example: `  parley provider add anthropic --key-env ANTHROPIC_API_KEY
  parley provider add work --kind compatible --url https://llm.example.com/v1 --key-env WORK_KEY`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: firstArgument(cobra.FixedCompletions(presets, cobra.ShellCompDirectiveNoFileComp)),
		RunE: func(_ *cobra.Command, args []string) error {
			draft := &add.Draft
			draft.Name = args[0]
			if preset, known := provider.FindPreset(draft.Name); known && draft.Preset == "" && cmp.Or(draft.Kind, preset.Kind) == preset.Kind {
				draft.Preset = preset.ID
			}
			switch {
			case draft.Preset != "" && !slices.Contains(presets, draft.Preset):
				return usagef("--preset must be one of %s", strings.Join(presets, ", "))
			case draft.Kind != "" && !slices.Contains(kinds, string(draft.Kind)):
				return usagef("--kind must be one of %s", strings.Join(kinds, ", "))
			case draft.Preset == "" && (draft.Kind == "" || draft.URL == ""):
				return usagef("%s is not a preset, so it needs --kind and --url", draft.Name)
			}
			if draft.Key = os.Getenv(keyVariable); keyVariable != "" && draft.Key == "" {
				// The argument is not repeated: it may be the key itself.
				return usagef("--key-env takes the name of an environment variable, and that one is not set")
			}
			added, err := a.client.Providers.Add(add)
			if err != nil {
				return err
			}
			return a.report(added, func() {
				say("Connected %s at %s. Models: %d.\n", added.Name, added.URL, added.ModelCount)
				if added.ModelCount == 0 {
					remark("It listed no models. `parley doctor` says why; `ask --model %s/MODEL` works all the same.", added.Name)
				}
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar((*string)(&add.Draft.Kind), "kind", "", "the wire format: "+strings.Join(kinds, ", "))
	flags.StringVar(&add.Draft.URL, "url", "", "the base address")
	flags.StringVar(&keyVariable, "key-env", "", "read the key from the environment variable `VAR`")
	flags.StringVar(&add.Draft.Preset, "preset", "", "start from this preset")
	flags.StringArrayVar(&add.Draft.ExtraModels, "model", nil, "a model that the provider does not list (repeatable)")
	flags.BoolVar(&add.Check, "check", false, "fail unless the key and address work now")
	complete(cmd, "kind", cobra.FixedCompletions(kinds, cobra.ShellCompDirectiveNoFileComp))
	complete(cmd, "preset", cobra.FixedCompletions(presets, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) providerList() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the providers",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			providers, err := a.client.Providers.List()
			if err != nil {
				return err
			}
			return a.report(providers, func() {
				if len(providers) == 0 {
					remark("No providers. Connect one with `parley provider add`.")
					return
				}
				rows := [][]string{{"NAME", "KIND", "MODELS", "URL"}}
				for _, p := range providers {
					rows = append(rows, []string{p.Name, string(p.Kind), strconv.Itoa(p.ModelCount), p.URL})
				}
				table(rows)
			})
		},
	}
}

func (a *app) providerModels() *cobra.Command {
	return &cobra.Command{
		Use:   "models",
		Short: "List the models that --model takes",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			models, err := a.client.Providers.Models()
			if err != nil {
				return err
			}
			return a.report(models, func() {
				var rows [][]string
				for _, m := range models {
					rows = append(rows, []string{m.Ref, m.Name})
				}
				table(rows)
			})
		},
	}
}
