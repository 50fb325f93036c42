package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/internal/child"
)

func (l *link) startProgram() (sdk.Transport, error) {
	server := l.instance.server
	home, _ := os.UserHomeDir()
	command := child.Command{Args: slices.Clone(server.Command), Dir: expandHome(server.Dir, home), Piped: true, Stderr: &l.instance.log}
	command.Args[0] = expandHome(command.Args[0], home)
	if !filepath.IsAbs(command.Dir) {
		command.Dir = filepath.Join(home, command.Dir)
	}
	if info, err := os.Stat(command.Dir); err != nil || !info.IsDir() {
		if server.Dir != "" {
			return nil, fmt.Errorf("its folder %s does not exist", command.Dir)
		}
		command.Dir = ""
	}
	for _, name := range server.EnvNames {
		command.Env = append(command.Env, name+"="+l.secrets.Env[name])
	}
	process, err := child.Start(command)
	if err != nil {
		return nil, err
	}
	l.process = process
	messages, sink := io.Pipe()
	l.workers.Go(func() { _ = sink.CloseWithError(l.sortOutput(sink)) })
	return tapped{&sdk.IOTransport{Reader: messages, Writer: process.Stdin, MaxLineLength: -1}}, nil
}

func expandHome(path, home string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[1:])
	}
	return path
}

// sortOutput passes messages on and logs the rest, since many servers print a banner among them.
func (l *link) sortOutput(messages io.Writer) error {
	lines := bufio.NewScanner(l.process.Stdout)
	lines.Buffer(nil, maxFrame+len("\r\n"))
	for lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte(byteOrderMark)))
		if isMessage(line) {
			if _, err := messages.Write(append(line[:len(line):len(line)], '\n')); err != nil {
				return err
			}
		} else if len(line) > 0 {
			l.note("%s", line)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		l.cut(errTooLarge)
	}
	return lines.Err()
}

func isMessage(line []byte) bool {
	type envelope struct {
		Version string `json:"jsonrpc"`
	}
	batch := make([]envelope, 1)
	var into any = &batch[0]
	if bytes.HasPrefix(line, []byte("[")) {
		into = &batch
	}
	return json.Unmarshal(line, into) == nil && len(batch) > 0 && batch[0].Version == "2.0"
}
