package cli

import (
	"cmp"
	"net/url"
	"os"

	"github.com/spf13/cobra"

	"parley/internal/protocol"
)

var reachRemarks = map[protocol.Reach]string{
	protocol.NotServed:   "Parley is not serving browsers, so nobody can open it yet. Add --serve, or save the page with -o FILE and send that.",
	protocol.ThisMachine: "The link opens only on this computer. For anyone elsewhere, save the page with -o FILE and send that.",
	protocol.Network:     "The link opens for those who can reach that address, while Parley runs.",
}

func (a *app) shareCommands() []*cobra.Command {
	var (
		public, off, reasoning, tools, serve bool
		output                               string
		cmd                                  *cobra.Command
	)
	given := func(flag string, value *bool) *bool {
		if cmd.Flags().Changed(flag) {
			return value
		}
		return nil
	}
	cmd = named("share ID", "Print the link of a conversation's read-only page, and say who may open it", a.conversationIDs, func(id protocol.ID) error {
		change := protocol.ShareChange{Conversation: id.ID, Public: given("public", &public), Reasoning: given("reasoning", &reasoning), Tools: given("tools", &tools)}
		if public && off {
			return usagef("give --public or --off, not both")
		} else if off {
			change.Public = new(false)
		}
		share, err := a.client.Shares.Change(change)
		if err == nil && serve {
			err = a.client.Serving.Switch(protocol.Switch{On: true})
		}
		if err == nil && output != "" {
			err = a.client.Save(exportAddress(id.ID, string(protocol.ExportShared)), output)
		}
		if err != nil {
			return err
		}
		return a.reportShare(share, output)
	})
	cmd.Flags().BoolVar(&public, "public", false, "let anyone with the link read it, with no sign-in")
	cmd.Flags().BoolVar(&off, "off", false, "close it to all but you and administrators")
	cmd.Flags().BoolVar(&reasoning, "reasoning", false, "show reasoning too; --reasoning=false takes it out again")
	cmd.Flags().BoolVar(&tools, "tools", false, "show tool details too; --tools=false takes them out again")
	cmd.Flags().BoolVar(&serve, "serve", false, "switch serving to browsers on")
	cmd.Flags().StringVarP(&output, "output", "o", "", "save the page, with its attachments, as this HTML `FILE`")
	return []*cobra.Command{cmd}
}

func (a *app) reportShare(share protocol.Share, saved string) error {
	address, err := a.client.Serving.Address()
	if err != nil {
		return err
	}
	link := ""
	if address.Origin != "" {
		link = address.Origin + share.Path
	}
	return a.report(struct {
		protocol.Share
		Link  string         `json:"link"`
		Reach protocol.Reach `json:"reach"`
	}{share, link, address.Reach}, func() {
		say("%s\n", cmp.Or(link, share.Path))
		if share.Public {
			remark("Public: anyone with the link can read it, later messages too. --off closes it.")
		} else {
			remark("Private: only you and administrators can open it, signed in. --public opens it to anyone with the link.")
		}
		if saved != "" {
			remark("Saved the page as %s.", saved)
		} else {
			remark("%s", reachRemarks[address.Reach])
		}
	})
}

func exportAddress(id, format string) string {
	language := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	return "/files/exports/" + url.PathEscape(id) + "/" + format + "?language=" + url.QueryEscape(language)
}
