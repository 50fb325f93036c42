package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
	"parley/internal/provider"
)

func (a *app) creditPrice() *cobra.Command {
	var change protocol.PriceChange
	cmd := &cobra.Command{
		Use:   "price [PROVIDER/MODEL | default]",
		Short: "List or set prices, in US dollars per million tokens",
		Long:  "List or set prices, in US dollars per million tokens. The default is for models with no known price.",
		Example: `  parley credits price
  parley credits price work/large --input 3 --output 15 --cache-read 0.3
  parley credits price ollama/qwen3 --input 0 --output 0
  parley credits price work/large --reset`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: firstArgument(a.modelRefs),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			sets := change.Input+change.Output+change.CacheRead+change.CacheWrite != ""
			switch change.Model = strings.Join(args, ""); {
			case (sets || change.Reset) && change.Model == "":
				return usagef("name a model as PROVIDER/MODEL, or default")
			case sets && (change.Reset || change.Input == "" || change.Output == ""):
				return usagef("a price needs --input and --output, and cannot go with --reset")
			case sets || change.Reset:
				return a.setPrice(change)
			}
			return a.listPrices(change.Model)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&change.Input, "input", "", "the `DOLLARS` for input")
	flags.StringVar(&change.Output, "output", "", "the `DOLLARS` for output, reasoning included")
	flags.StringVar(&change.CacheRead, "cache-read", "", "the `DOLLARS` for input read from the cache; by default as --input")
	flags.StringVar(&change.CacheWrite, "cache-write", "", "the `DOLLARS` for input written to the cache; by default as --input")
	flags.BoolVar(&change.Reset, "reset", false, "go back to the catalogue's price, or the default")
	return cmd
}

// setPrice takes a model that no provider lists, since one may be served all the same.
func (a *app) setPrice(change protocol.PriceChange) error {
	if err := a.client.Credits.SetPrice(change); err != nil || change.Reset || change.Model == protocol.DefaultPrice {
		return err
	}
	named := func(m provider.Model) bool {
		return strings.EqualFold(m.Ref, change.Model) || strings.HasSuffix(m.Ref, "/"+change.Model)
	}
	if models, err := a.client.Providers.Models(); err == nil && !slices.ContainsFunc(models, named) {
		fmt.Fprintf(os.Stderr, "The price is set, but no provider lists %q. If that is a typo, remove it with --reset; `parley provider models` shows the names.\n", change.Model)
	}
	return nil
}

func (a *app) listPrices(model string) error {
	prices, err := a.client.Credits.Prices()
	prices = slices.DeleteFunc(prices, func(p protocol.ModelPrice) bool { return model != "" && !strings.EqualFold(p.Model, model) })
	if err != nil {
		return err
	} else if len(prices) == 0 {
		return usagef("no price is listed for %q; `parley credits price` shows them all", model)
	}
	return a.report(prices, func() {
		rows := [][]string{{"INPUT", "OUTPUT", "CACHE READ", "CACHE WRITE", "SOURCE", "MODEL"}}
		for _, p := range prices {
			var row []string
			for _, amount := range []protocol.Money{p.Rate.Input, p.Rate.Output, p.Rate.CacheRead, p.Rate.CacheWrite} {
				row = append(row, amount.In(protocol.Dollar))
			}
			rows = append(rows, append(row, string(p.Source), p.Model))
		}
		table(rows)
	})
}
