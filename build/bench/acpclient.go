//go:build linux

package main

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"parley/internal/engine/acp/rpc"
	"parley/internal/windowtest"
)

// bareClient does the least that an ACP client can: it joins the answer's pieces.
func (l *lab) bareClient(home *app, command []string) (turnTaker, error) {
	cmd := home.Command(command[0], command[1:]...)
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, cmd.Start()); err != nil {
		return nil, err
	}
	var answer strings.Builder
	conn := rpc.New()
	go conn.Write(input)
	go func() {
		_ = conn.Read(output, io.Discard, func(m rpc.Message) error {
			answer.WriteString(gjson.GetBytes(m.Params, "update.content.text").Str)
			conn.Refuse(m, rpc.UnknownMethod, "Method not found")
			return nil
		})
		conn.Close()
		_ = cmd.Wait()
	}()
	type object = map[string]any
	call := func(method string, params object, then func([]byte)) error {
		ctx, cancel := context.WithTimeout(context.Background(), 2*windowtest.Patience)
		defer cancel()
		return conn.Call(ctx, method, params, then)
	}
	var session string
	err := errors.Join(
		call("initialize", object{"protocolVersion": 1, "clientCapabilities": object{}}, nil),
		call("session/new", object{"cwd": home.WorkDir(), "mcpServers": []object{}}, func(result []byte) { session = gjson.GetBytes(result, "sessionId").Str }))
	return func(prompt string) (whole string, took time.Duration, err error) {
		start := time.Now()
		err = call("session/prompt", object{"sessionId": session, "prompt": []object{{"type": "text", "text": prompt}}}, func([]byte) {
			whole = answer.String()
			answer.Reset()
		})
		return whole, time.Since(start), err
	}, err
}
