// Package tmuxtest runs a program in a tmux server of its own, for the terminal
// interface's tests, which are here, and for its benchmark.
package tmuxtest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// Patience bounds every wait. It is long because only a failure ever uses it up.
var Patience = 60 * time.Second

// Terminal is one pane, for one goroutine. It is driven in tmux's control
// mode, so a look at the screen starts no process and takes little from the program.
type Terminal struct {
	client  *exec.Cmd
	input   io.WriteCloser
	replies *bufio.Scanner
}

// Open starts tmux, a command with no arguments yet, whose folder and environment the programs get.
func Open(tmux *exec.Cmd, socket string, width, height int) (*Terminal, error) {
	tmux.Args = append(tmux.Args, "-S", socket, "-f", "/dev/null", "-u", "-C",
		"new-session", "-f", "no-output", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height), "cat", "-")
	input, inputErr := tmux.StdinPipe()
	output, outputErr := tmux.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, tmux.Start()); err != nil {
		return nil, fmt.Errorf("start tmux, which `go run ./build test go` installs: %w", err)
	}
	t := &Terminal{tmux, input, bufio.NewScanner(output)}
	_, err := t.reply()
	// The first of these ends the server if this process dies.
	for _, option := range [][2]string{{"destroy-unattached", "on"}, {"remain-on-exit", "on"}, {"default-terminal", "tmux-256color"}, {"status", "off"}} {
		if err == nil {
			_, err = t.Do("set-option", "-g", option[0], option[1])
		}
	}
	if err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

// Do runs a tmux command, and returns what it printed.
func (t *Terminal) Do(words ...string) (string, error) {
	var line strings.Builder
	for _, word := range words {
		line.WriteString(` "`)
		for _, b := range []byte(word) {
			fmt.Fprintf(&line, `\%03o`, b)
		}
		line.WriteString(`"`)
	}
	if _, err := io.WriteString(t.input, line.String()+"\n"); err != nil {
		return "", err
	}
	return t.reply()
}

func (t *Terminal) reply() (string, error) {
	var stamp string
	var lines []string
	for t.replies.Scan() {
		switch line := t.replies.Text(); {
		case stamp == "" && strings.HasPrefix(line, "%begin"):
			stamp = strings.TrimPrefix(line, "%begin")
		case stamp == "": // a notification
		case line == "%end"+stamp:
			return strings.Join(lines, "\n"), nil
		case line == "%error"+stamp:
			return "", fmt.Errorf("tmux: %s", strings.Join(lines, "\n"))
		default:
			lines = append(lines, line)
		}
	}
	return "", errors.Join(errors.New("tmux has ended"), t.replies.Err())
}

// Run clears the screen, and starts a program in place of the last.
func (t *Terminal) Run(program ...string) error {
	// tmux would hand a single word to a shell.
	_, err := t.Do(append([]string{"respawn-pane", "-k", "env"}, program...)...)
	return err
}

// Type sends text as keys.
func (t *Terminal) Type(text string) error {
	_, err := t.Do("send-keys", "-l", "--", text)
	return err
}

// Await returns the first screen that is as wanted. The flags are capture-pane's.
func (t *Terminal) Await(wanted func(screen string) bool, flags ...string) (string, error) {
	for began := time.Now(); ; time.Sleep(min(time.Millisecond+time.Since(began)/50, 50*time.Millisecond)) {
		screen, err := t.Do(append([]string{"capture-pane", "-p"}, flags...)...)
		if err != nil || wanted(screen) {
			return screen, err
		} else if time.Since(began) > Patience {
			return screen, fmt.Errorf("gave up waiting, with this on the screen:\n%s", screen)
		}
	}
}

// Close hangs up on the program, and ends tmux.
func (t *Terminal) Close() error {
	_ = t.input.Close()
	return t.client.Wait()
}
