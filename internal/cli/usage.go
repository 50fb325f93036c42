package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
)

var groupings = []string{string(protocol.ByDay), string(protocol.ByModel), string(protocol.ByAgent), string(protocol.ByPerson)}

func (a *app) usage() *cobra.Command {
	var query protocol.UsageQuery
	var by string
	var asCSV bool
	cmd := &cobra.Command{
		Use:   "usage",
		Short: "Show tokens and cost, by default for the last 30 days",
		Example: `  parley usage --by model
  parley usage --from 2027-01-01 --to 2027-01-31 --csv > january.csv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch days := cmd.Flags().Changed("days"); {
			case by != "" && !slices.Contains(groupings, by):
				return usagef("--by is day, model, agent or person")
			case asCSV && a.json:
				return usagef("choose one of --csv and --json")
			case days && (query.From != "" || query.Days < 1):
				return usagef("--days takes a number above 0, and cannot go with --from")
			}
			// The runtime may have been started in another time zone.
			if _, err := time.LoadLocation(os.Getenv("TZ")); err == nil {
				query.Zone = cmp.Or(query.Zone, os.Getenv("TZ"))
			}
			if asCSV {
				return a.printCSV(protocol.UsageExport{UsageQuery: query, By: protocol.Grouping(by)})
			}
			report, err := a.client.Usage.Report(query)
			if err != nil {
				return err
			}
			return a.report(report, func() { printUsage(report, protocol.Grouping(cmp.Or(by, groupings[0]))) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&by, "by", "", "divide it by day, model, agent or person; by default by day, and in CSV by all four")
	flags.BoolVar(&asCSV, "csv", false, "print CSV that is safe to open in a spreadsheet")
	flags.StringVar(&query.From, "from", "", "the first day, as `YYYY-MM-DD`")
	flags.StringVar(&query.To, "to", "", "the last day, as `YYYY-MM-DD`; by default today")
	flags.IntVar(&query.Days, "days", 0, "this many days, up to the last")
	flags.StringVar(&query.Zone, "zone", "", "the time `ZONE` of the days, such as Asia/Taipei")
	flags.StringVar(&query.Account, "person", "", "only the conversations that `NAME` started")
	complete(cmd, "by", cobra.FixedCompletions(groupings, cobra.ShellCompDirectiveNoFileComp))
	complete(cmd, "person", a.payerNames)
	return cmd
}

func (a *app) printCSV(asked protocol.UsageExport) error {
	file, err := a.client.Usage.Export(asked)
	if err != nil {
		return err
	}
	return sayFile(file.Text)
}

func printUsage(report protocol.UsageReport, by protocol.Grouping) {
	if len(report.Models) == 0 {
		remark("No model was asked from %s to %s.", report.From, report.To)
		return
	}
	unnamed := map[protocol.Grouping]string{protocol.ByModel: "(not reported)", protocol.ByAgent: "(other people's agents)"}
	lines := [][]string{{"REQUESTS", "INPUT", "CACHED", "OUTPUT", "US$", "CREDITS", strings.ToUpper(string(by))}}
	rows, _ := report.Rows(by)
	for _, r := range append(rows, protocol.UsageRow{Name: "total, " + report.From + " to " + report.To, Tally: report.Total}) {
		if r.Tally != (protocol.Tally{}) {
			lines = append(lines, []string{
				fmt.Sprint(r.Requests), fmt.Sprint(r.Input), fmt.Sprint(r.Cached), fmt.Sprint(r.Output),
				r.Cost.In(protocol.Dollar), r.Charged.In(protocol.Credit), cmp.Or(r.Name, unnamed[by]),
			})
		}
	}
	for i := 0; i < len(lines) && report.Total.Charged == 0; i++ {
		lines[i] = slices.Delete(lines[i], 5, 6)
	}
	if table(lines); report.Total.Estimated > 0 {
		remark("Requests with estimated tokens, because they were cut short or not counted: %d.", report.Total.Estimated)
	}
	if report.Total.Unpriced > 0 {
		remark("Requests with no known price, which the cost leaves out: %d. `parley credits price` sets one.", report.Total.Unpriced)
	}
}
