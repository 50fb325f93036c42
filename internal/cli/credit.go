package cli

import (
	"cmp"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"parley/internal/access"
	"parley/internal/protocol"
)

func (a *app) creditCommands() []*cobra.Command {
	credits := &cobra.Command{
		Use:   "credits",
		Short: "Show balances, grant credits, and set prices or a monthly budget",
		Long:  "Show everyone's balance. One credit is one US cent.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			balances, err := a.client.Credits.Balances()
			if err != nil {
				return err
			}
			return a.report(balances, func() {
				rows := [][]string{{"CREDITS", "NAME"}}
				for _, b := range balances {
					rows = append(rows, []string{b.Amount.In(protocol.Credit), b.Name})
				}
				if len(balances) == 0 {
					remark("Only other people's accounts pay credits, and there are none. For yourself, see `parley credits budget`.")
				} else {
					table(rows)
				}
			})
		},
	}
	credits.AddCommand(a.creditGrant(), a.creditLedger(), a.creditPrice(), a.creditBudget())
	return []*cobra.Command{a.usage(), credits}
}

func (a *app) creditGrant() *cobra.Command {
	var grant protocol.CreditGrant
	var back bool
	cmd := &cobra.Command{
		Use:   "grant NAME AMOUNT",
		Short: "Give a person credits, each worth one US cent",
		Example: `  parley credits grant mei 500 --note "January"
  parley credits grant mei 450 --take-back --note "That was meant to be 50"`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: firstArgument(a.payerNames),
		RunE: func(_ *cobra.Command, args []string) error {
			if grant.Account, grant.Credits = args[0], args[1]; back {
				grant.Credits = "-" + grant.Credits
			}
			balance, err := a.client.Credits.Grant(grant)
			if err != nil {
				return err
			}
			return a.report(balance, func() { say("%s has %s credits.\n", balance.Name, balance.Amount.In(protocol.Credit)) })
		},
	}
	cmd.Flags().StringVar(&grant.Note, "note", "", "a `TEXT` for the ledger, which the person sees")
	cmd.Flags().BoolVar(&back, "take-back", false, "take the amount away, as a correction")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return usagef("%v; to take credits away, give the amount with --take-back", err)
	})
	return cmd
}

func (a *app) creditLedger() *cobra.Command {
	var all bool
	cmd := named("ledger NAME", "List a person's latest grants and charges", a.payerNames, func(id protocol.ID) error {
		ledger, err := a.client.Credits.Ledger(protocol.LedgerRead{Account: id.ID})
		for err == nil && all && ledger.More {
			var earlier protocol.Ledger
			earlier, err = a.client.Credits.Ledger(protocol.LedgerRead{Account: id.ID, Before: ledger.Entries[len(ledger.Entries)-1].ID})
			ledger.Entries, ledger.More = append(ledger.Entries, earlier.Entries...), earlier.More
		}
		if err != nil {
			return err
		}
		return a.report(ledger, func() {
			rows := [][]string{{"TIME", "CREDITS", "BALANCE", "FOR"}}
			for _, e := range ledger.Entries {
				rows = append(rows, []string{time.UnixMilli(int64(e.At)).Format(time.DateTime), e.Amount.In(protocol.Credit), e.Balance.In(protocol.Credit), purposeOf(e)})
			}
			if table(rows); ledger.More {
				remark("There are earlier entries, which --all lists.")
			}
		})
	})
	cmd.Flags().BoolVar(&all, "all", false, "list every entry")
	return cmd
}

func purposeOf(e protocol.LedgerEntry) string {
	switch {
	case e.Estimated:
		return e.Model + " (estimated)"
	case e.Note != "":
		return "by " + e.Grantor + ": " + e.Note
	}
	return cmp.Or(e.Model, "by "+e.Grantor)
}

func (a *app) creditBudget() *cobra.Command {
	return &cobra.Command{
		Use:               "budget [DOLLARS | off]",
		Short:             "Show or set what your own conversations may cost in a month",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: firstArgument(cobra.FixedCompletions([]string{"off"}, cobra.ShellCompDirectiveNoFileComp)),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			switch {
			case len(args) == 0:
			case args[0] == "":
				return usagef("a budget is a number of US dollars, or off")
			case args[0] == "off":
				err = a.client.Credits.SetBudget(protocol.BudgetChange{})
			default:
				err = a.client.Credits.SetBudget(protocol.BudgetChange{Dollars: args[0]})
			}
			budget, readErr := a.client.Credits.Budget()
			if err = cmp.Or(err, readErr); err != nil {
				return err
			}
			return a.report(budget, func() {
				if budget.Limit == nil {
					say("There is no monthly budget.\n")
				} else {
					say("US$%s of US$%s used this month.\n", budget.Spent.In(protocol.Dollar), budget.Limit.In(protocol.Dollar))
				}
			})
		},
	}
}

func (a *app) payerNames(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	accounts, _ := a.client.Accounts.List()
	payers := slices.DeleteFunc(accounts, func(a access.Account) bool { return a.ID == access.House })
	return completions(payers, func(a access.Account) (string, string) { return a.Name, "" })
}
