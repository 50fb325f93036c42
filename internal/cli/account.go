package cli

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parley/internal/access"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

func (a *app) account() *cobra.Command {
	command := &cobra.Command{Use: "account", Short: "Manage who can sign in", Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	yes, no := true, false
	change := func(use, short string, to protocol.AccountChange) *cobra.Command {
		return named(use, short, a.accountChoices, func(name protocol.ID) error {
			to.ID = name.ID
			return a.changeAccount(to)
		})
	}
	command.AddCommand(a.listAccounts(), a.invite(), a.passwordLink(), a.devices(), a.signOut(),
		change("disable NAME", "Sign someone out and keep them out; all that is theirs is kept", protocol.AccountChange{Disabled: &yes}),
		change("enable NAME", "Let a disabled account sign in again", protocol.AccountChange{Disabled: &no}),
		change("promote NAME", "Make someone an administrator", protocol.AccountChange{Admin: &yes}),
		change("demote NAME", "Make an administrator a member", protocol.AccountChange{Admin: &no}),
		&cobra.Command{
			Use: "rename NAME NEW-NAME", Short: "Change the name that someone signs in with", Args: cobra.ExactArgs(2), ValidArgsFunction: firstArgument(a.accountChoices),
			RunE: func(_ *cobra.Command, args []string) error {
				return a.changeAccount(protocol.AccountChange{ID: args[0], Name: &args[1]})
			},
		})
	return command
}

func (a *app) changeAccount(change protocol.AccountChange) error {
	changed, err := a.client.Accounts.Change(change)
	if err != nil {
		return err
	}
	return a.report(changed, func() {})
}

type listedAccount struct {
	access.Account
	HasPassword bool              `json:"hasPassword"`
	Devices     []protocol.Device `json:"devices"`
}

func (a *app) accountsWithSignIns() ([]listedAccount, error) {
	accounts, err := a.client.Accounts.List()
	if err != nil {
		return nil, err
	}
	signIns, err := a.client.SignIns.List()
	if err != nil {
		return nil, err
	}
	// Both are oldest first, and no account is ever removed.
	listed := make([]listedAccount, min(len(accounts), len(signIns)))
	for i := range listed {
		listed[i] = listedAccount{accounts[i], signIns[i].HasPassword, signIns[i].Devices}
	}
	return listed, nil
}

func (a *app) findAccount(name string) (listedAccount, error) {
	all, err := a.accountsWithSignIns()
	if err != nil {
		return listedAccount{}, err
	}
	at := slices.IndexFunc(all, func(each listedAccount) bool { return each.ID == name || strings.EqualFold(each.Name, name) })
	if at < 0 {
		return listedAccount{}, fault.New(fault.NotFound, "There is no account named %q. `parley account list` shows them.", name)
	}
	return all[at], nil
}

func (a *app) accountChoices(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	accounts, _ := a.client.Accounts.List()
	return completions(accounts, func(each access.Account) (string, string) { return each.Name, listedAccount{Account: each}.role() })
}

func (a *app) listAccounts() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the accounts", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			all, err := a.accountsWithSignIns()
			if err != nil {
				return err
			}
			return a.report(all, func() {
				rows := [][]string{{"ROLE", "STATE", "DEVICES", "NAME"}}
				for _, each := range all {
					rows = append(rows, []string{each.role(), each.state(), strconv.Itoa(len(each.Devices)), each.Name})
				}
				table(rows)
			})
		},
	}
}

func (l listedAccount) role() string {
	if l.ID == access.House {
		return "owner"
	} else if l.Admin {
		return "administrator"
	}
	return "member"
}

func (l listedAccount) state() string {
	if l.Disabled {
		return "disabled"
	} else if !l.HasPassword {
		return "no password"
	}
	return "active"
}

func (a *app) invite() *cobra.Command {
	var admin bool
	command := &cobra.Command{
		Use: "invite NAME", Short: "Make an account, and print the link with which it sets a password", Args: cobra.ExactArgs(1), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			if address, err := a.client.Serving.Address(); err != nil {
				return err
			} else if address.Reach == protocol.NotServed {
				return fault.NotServing()
			}
			account, err := a.client.Accounts.Add(protocol.NewAccount{Name: args[0], Admin: admin})
			if fault.Is(err, fault.NameTaken) {
				return fault.New(fault.NameTaken, "%v For a new link to that account, use `parley account link`.", err)
			} else if err != nil {
				return err
			}
			return a.printLink(account)
		},
	}
	command.Flags().BoolVar(&admin, "admin", false, "make them an administrator, who can run anything on this machine")
	return command
}

func (a *app) passwordLink() *cobra.Command {
	return &cobra.Command{
		Use: "link [NAME]", Short: "Print a link that sets a new password; with no name, the owner's", Args: cobra.MaximumNArgs(1), ValidArgsFunction: firstArgument(a.accountChoices),
		RunE: func(_ *cobra.Command, args []string) error {
			found, err := a.findAccount(append(args, access.House)[0])
			if err != nil {
				return err
			}
			return a.printLink(found.Account)
		},
	}
}

func (a *app) printLink(account access.Account) error {
	link, err := a.client.SignIns.Invite(protocol.ID{ID: account.ID})
	if err != nil {
		return err
	}
	return a.report(struct {
		ID   string `json:"id"`
		Name string `json:"name"`
		protocol.OneTimeLink
	}{account.ID, account.Name, link}, func() {
		remark("This link sets the password of %s. It works once, until %s.", account.Name, toTheMinute(link.ExpiresAt))
		say("%s\n", link.URL)
	})
}

func toTheMinute(t timeline.Time) string {
	return time.UnixMilli(int64(t)).Format("2006-01-02 15:04 MST")
}
