package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/internal/fault"
	"parley/internal/protocol"
)

func (a *app) devices() *cobra.Command {
	return named("devices NAME", "List where someone is signed in", a.accountChoices, func(name protocol.ID) error {
		found, err := a.findAccount(name.ID)
		if err != nil {
			return err
		}
		return a.report(found.Devices, func() {
			if len(found.Devices) == 0 {
				remark("%s is not signed in anywhere.", found.Name)
				return
			}
			rows := [][]string{{"ID", "LAST SEEN", "FROM", "BROWSER"}}
			for _, d := range found.Devices {
				rows = append(rows, []string{d.ID, toTheMinute(d.SeenAt), d.From, cmp.Or(strings.Trim(d.Browser+", "+d.System, ", "), "unknown")})
			}
			table(rows)
		})
	})
}

func (a *app) signOut() *cobra.Command {
	var device string
	var command *cobra.Command
	command = named("sign-out NAME", "Sign someone out everywhere, and withdraw their unused links", a.accountChoices, func(name protocol.ID) error {
		if !command.Flags().Changed("device") {
			return a.client.SignIns.RevokeAll(name)
		}
		found, err := a.findAccount(name.ID)
		if err != nil {
			return err
		} else if !slices.ContainsFunc(found.Devices, func(d protocol.Device) bool { return d.ID == device }) {
			return fault.New(fault.NotFound, "%s has no device %q. `parley account devices` lists them.", found.Name, device)
		}
		return a.client.SignIns.Revoke(protocol.ID{ID: device})
	})
	command.Flags().StringVar(&device, "device", "", "only the device with this `ID`")
	return command
}
