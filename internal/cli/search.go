package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func (a *app) search() *cobra.Command {
	query := protocol.Query{Whole: true}
	var limit int
	var since, until string
	cmd := &cobra.Command{
		Use:   "search TEXT",
		Short: "Search the titles and messages of all conversations",
		Long: "Search the titles and messages of all conversations: titles first, then messages, newest first.\n\n" +
			"A hit has all the words, each from its start. Put a phrase in double quotes.",
		Example:           "  parley search 快取 redis\n  parley search '\"rate limit\"' --source claude-code --since 2026-11-01",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if query.Text = strings.Join(args, " "); strings.TrimSpace(query.Text) == "" {
				return usagef("there is nothing to search for")
			} else if query.Since, err = dayOf("--since", since, 0); err != nil {
				return err
			} else if query.Until, err = dayOf("--until", until, 1); err != nil {
				return err
			} else if query.SearchFilter, err = a.withIDs(query.SearchFilter); err != nil {
				return err
			}
			hits, more, err := a.hits(query, limit)
			if err != nil {
				return err
			} else if more {
				defer remark("There are more. `--limit 0` gives them all.")
			}
			return a.report(hits, func() { printHits(hits) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&query.Agent, "agent", "", "only conversations with this agent, by `NAME`")
	flags.StringVar(&query.Project, "project", "", "only those of this project, by `NAME`")
	flags.StringVar(&query.Source, "source", "", "only those imported from this `SOURCE`, or with parley those that were not")
	flags.StringVar(&since, "since", "", "only messages from this `DAY` on, as 2027-01-31")
	flags.StringVar(&until, "until", "", "only messages up to and including this `DAY`")
	flags.BoolVar(&query.Archived, "archived", false, "archived conversations too")
	flags.IntVarP(&limit, "limit", "n", 100, "at most `N` hits, or with 0 all")
	complete(cmd, "agent", a.agentNames)
	return cmd
}

// dayOf returns the start of the day that is so many after the one given.
func dayOf(flag, day string, later int) (timeline.Time, error) {
	if day == "" {
		return 0, nil
	}
	at, err := time.ParseInLocation(time.DateOnly, day, time.Local)
	if err != nil {
		return 0, usagef("%s takes a day such as 2027-01-31, not %q", flag, day)
	}
	return timeline.Time(max(1, at.AddDate(0, 0, later).UnixMilli())), nil
}

// withIDs refuses a name that nothing has, which would otherwise look like a search with no hits.
func (a *app) withIDs(filter protocol.SearchFilter) (protocol.SearchFilter, error) {
	if filter.Source != "" && filter.Source != protocol.OwnSource {
		sources, err := a.client.History.Sources()
		if err != nil {
			return filter, err
		} else if !slices.ContainsFunc(sources, func(s protocol.HistorySource) bool { return s.ID == filter.Source }) {
			return filter, usagef("there is no source %q; `parley import --help` lists them", filter.Source)
		}
	}
	if filter.Agent == "" && filter.Project == "" {
		return filter, nil
	}
	roster, err := a.client.Agents.List()
	if err == nil && filter.Agent != "" {
		var offer agent.Offer
		offer, err = roster.Find(filter.Agent)
		filter.Agent = offer.Agent.ID
	}
	if err != nil || filter.Project == "" {
		return filter, err
	}
	at := slices.IndexFunc(roster.Projects, func(p agent.Project) bool { return p.ID == filter.Project || strings.EqualFold(p.Name, filter.Project) })
	if at < 0 {
		return filter, fault.New(fault.NotFound, "There is no project named %q.", filter.Project)
	}
	filter.Project = roster.Projects[at].ID
	return filter, nil
}

func (a *app) hits(query protocol.Query, limit int) (all []protocol.Hit, more bool, err error) {
	for all = []protocol.Hit{}; ; {
		// One more tells whether there are.
		if query.Limit = pageSize; limit > 0 {
			query.Limit = limit + 1 - len(all)
		}
		page, err := a.client.Search.Query(query)
		if all = append(all, page.Hits...); limit > 0 && len(all) > limit {
			return all[:limit], true, nil
		} else if query.After = page.Next; err != nil || page.Next == "" {
			return all, false, err
		}
	}
}

func printHits(hits []protocol.Hit) {
	if len(hits) == 0 {
		remark("Nothing matches.")
	}
	for _, hit := range hits {
		say("%s  %s  %s\n", hit.Conversation, time.UnixMilli(int64(hit.At)).Format("2006-01-02 15:04"), hit.Title)
		if hit.Item != "" {
			say("    %s\n", hit.Snippet)
		}
	}
}
