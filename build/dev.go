package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
)

// devTask serves the view from Vite behind a real runtime until it is interrupted.
// Its data is kept in the cache folder, apart from the user's own.
func devTask(interrupted context.Context, _ []string) error {
	if err := installPackages(interrupted, viewDir); err != nil {
		return err
	}
	home, err := filepath.Abs(filepath.Join(cacheDir, "dev"))
	if err != nil {
		return err
	}
	program := executable(home, "parley")
	announce("Building the runtime")
	if err := run(goBuild(interrupted, "./app/parley", program, "")); err != nil {
		return err
	}
	address, err := freeAddress()
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(interrupted)
	group.Go(func() error {
		vite := command(ctx, "node", "node_modules/vite/bin/vite.js", "--logLevel", "warn",
			"--host", address.IP.String(), "--port", fmt.Sprint(address.Port), "--strictPort")
		return ended("Vite", inDir(viewDir, vite).Run())
	})
	group.Go(func() error {
		if err := awaitListener(ctx, address.String()); err != nil {
			return err
		}
		runtime := command(ctx, program, "runtime", "--web", "127.0.0.1:0", "--vite", "http://"+address.String())
		return ended("the runtime", serveAndShowLink(withEnv(runtime,
			"XDG_DATA_HOME="+filepath.Join(home, "data"),
			"XDG_CONFIG_HOME="+filepath.Join(home, "config"),
			"XDG_STATE_HOME="+filepath.Join(home, "state"))))
	})
	if err := group.Wait(); interrupted.Err() == nil {
		return err
	}
	return nil
}

// ended is never nil, so that either server's end ends the other.
func ended(name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s ended: %w", name, err)
	}
	return fmt.Errorf("%s ended", name)
}

func serveAndShowLink(runtime *exec.Cmd) error {
	runtime.Stdout = nil
	output, err := runtime.StdoutPipe()
	if err != nil {
		return err
	}
	if err := runtime.Start(); err != nil {
		return err
	}
	var ready struct{ Link string }
	if json.NewDecoder(output).Decode(&ready) == nil {
		announce("Open %s (Ctrl+C ends it)", ready.Link)
	}
	_, _ = io.Copy(io.Discard, output)
	return runtime.Wait()
}

func freeAddress() (*net.TCPAddr, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	return listener.Addr().(*net.TCPAddr), listener.Close()
}

func awaitListener(ctx context.Context, address string) error {
	for {
		if conn, err := net.Dial("tcp", address); err == nil {
			return conn.Close()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}
