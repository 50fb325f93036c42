package cli

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"parley/internal/access"
	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
)

func (a *app) serveCommands() []*cobra.Command { return []*cobra.Command{a.account()} }

// Serve is the command that serves browsers. It is given the work, since that may be to run the runtime.
func Serve(serve func(ctx context.Context, setup protocol.ServingSetup, announce func() error) error) *cobra.Command {
	var setup protocol.ServingSetup
	var proxy string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve Parley to browsers, until interrupted",
		Long: "Serve Parley to browsers, until interrupted. Everyone signs in.\n\n" +
			"It listens on loopback unless told otherwise. Beyond loopback it needs TLS or a declared reverse proxy.",
		Example: "  parley serve\n  parley serve --listen 0.0.0.0:7275 --self-signed\n  parley serve --proxy https://parley.example.com",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			switch setup.Proxy = cmd.Flags().Changed("proxy"); {
			case (setup.Certificate == "") != (setup.Key == ""):
				return usagef("--tls-cert and --tls-key go together")
			case setup.SelfSigned && setup.Certificate != "":
				return usagef("give either --self-signed or --tls-cert, not both")
			case setup.Proxy && setup.Origin != "":
				return usagef("--proxy names the origin already, so leave --origin out")
			case setup.Proxy:
				setup.Origin = proxy
			}
			for _, path := range []*string{&setup.Certificate, &setup.Key} {
				if *path != "" && err == nil {
					*path, err = filepath.Abs(*path)
				}
			}
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			// Whoever read the first line may have gone.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			asJSON, _ := cmd.Flags().GetBool("json")
			err = serve(ctx, setup, func() error { return announceServing(asJSON) })
			if fault.Is(err, fault.BadListen) || fault.Is(err, fault.BadOrigin) || fault.Is(err, fault.NeedsTLS) {
				return usageError{err}
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&setup.Listen, "listen", protocol.DefaultListen, "listen on this IP `ADDRESS` and port")
	flags.StringVar(&setup.Certificate, "tls-cert", "", "serve TLS with the certificate chain in this PEM `FILE`")
	flags.StringVar(&setup.Key, "tls-key", "", "the certificate's key, in this PEM `FILE`")
	flags.BoolVar(&setup.SelfSigned, "self-signed", false, "serve TLS with a certificate that Parley makes and keeps")
	flags.StringVar(&proxy, "proxy", "", "browsers come through a reverse proxy at this https `URL`")
	flags.StringVar(&setup.Origin, "origin", "", "with TLS, the https `URL` that links begin with")
	return command
}

// served is the line that `parley serve --json` prints.
type served struct {
	protocol.Address
	Listen      string `json:"listen"`
	Fingerprint string `json:"fingerprint,omitempty"`
	// Link sets the owner's password, while there is none.
	Link string `json:"link,omitempty"`
}

func announceServing(asJSON bool) error {
	connection, err := client.Single(paths.Default())
	if err != nil {
		return err
	}
	defer connection.Close()
	status, err := connection.Serving.Status()
	if err != nil {
		return err
	}
	owner, err := connection.SignIns.Mine()
	if err != nil {
		return err
	}
	var link protocol.OneTimeLink
	if !owner.HasPassword && (asJSON || !printsToJournal()) {
		if link, err = connection.SignIns.Invite(protocol.ID{ID: access.House}); err != nil {
			remark("No link for the owner's password could be made. %v", err)
		}
	}
	return (&app{json: asJSON}).report(served{status.Address, status.Listening, status.Fingerprint, link.URL}, func() {
		say("Parley is at %s (listening on %s).\n", status.Address.Origin, status.Listening)
		if status.Fingerprint != "" {
			say("Its certificate is self-signed, so a browser will warn. Go on only if it shows this SHA-256 fingerprint:\n  %s\n", status.Fingerprint)
		}
		if link.URL != "" {
			say("Set your password with this link. It works once, until %s:\n  %s\n", toTheMinute(link.ExpiresAt), link.URL)
		} else if !owner.HasPassword {
			say("The owner has no password yet. `parley account link` prints a link that sets one.\n")
		}
	})
}

// printsToJournal is true under systemd, whose log others may read. A terminal can inherit the variable, but is no socket.
func printsToJournal() bool {
	output, err := os.Stdout.Stat()
	return os.Getenv("JOURNAL_STREAM") != "" && err == nil && output.Mode()&os.ModeSocket != 0
}
