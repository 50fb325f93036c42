package runtime

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/url"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"gopkg.in/natefinch/lumberjack.v2"

	"parley/frontend"
	"parley/internal/backup"
	"parley/internal/child"
	"parley/internal/client"
	"parley/internal/diagnosis"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/server"
)

// Command is how clients start the runtime. It prints one protocol.Ready line.
func Command() *cobra.Command {
	options := Options{Idle: time.Minute, Pages: server.Pages(frontend.Files())}
	var vite, restore string
	command := &cobra.Command{
		Use:    "runtime",
		Short:  "Run the runtime in the foreground",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			// The client that reads the line may be gone by the time that it is written.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			options.Paths = paths.Default()
			options.Ready = func(ready protocol.Ready) { _ = json.NewEncoder(cmd.OutOrStdout()).Encode(ready) }
			address, err := url.Parse(vite)
			if err == nil && vite != "" {
				options.Pages = server.DevPages(address)
			}
			if restore == client.FromInput {
				options.Restore = &backup.Source{File: os.Stdin}
			} else if restore != "" {
				options.Restore = &backup.Source{Name: restore}
			}
			if restore != "" && os.Getenv(child.Marker) != "" {
				err = fault.OfChild()
			}
			if err == nil {
				err = options.Paths.Create()
			}
			if err == nil {
				startLog(options.Paths)
				err = Run(ctx, options)
			}
			if err != nil {
				slog.Error("runtime failed", "error", err)
				options.Ready(protocol.Ready{Error: fault.OfStart(err)})
			}
			return err
		},
	}
	command.Flags().StringVar(&options.Web, "web", "", "also serve at this loopback address, and print a link that signs the owner in")
	command.Flags().StringVar(&vite, "vite", "", "take the pages from this Vite server")
	command.Flags().StringVar(&restore, "restore", "", "first restore this kept backup, or with - the one on standard input")
	return command
}

// startLog never fails: a full disk must not keep people from reading their conversations.
func startLog(folders paths.Paths, also ...io.Writer) {
	handlers := []slog.Handler{diagnosis.Trail(&lumberjack.Logger{Filename: folders.Trail(), MaxSize: 1, MaxBackups: 1})}
	for _, to := range append(also, &lumberjack.Logger{Filename: folders.Log(), MaxSize: 5, MaxBackups: 2}) {
		handlers = append(handlers, slog.NewTextHandler(to, nil))
	}
	slog.SetDefault(slog.New(slog.NewMultiHandler(handlers...)))
	if crashes, err := os.OpenFile(folders.Crashes(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_ = debug.SetCrashOutput(crashes, debug.CrashOptions{})
		_ = crashes.Close()
	}
}
