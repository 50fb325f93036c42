//go:build linux

package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"parley/internal/windowtest"
)

// aftermath lets a server finish what it does once it has answered, so that it counts.
const aftermath = 300 * time.Millisecond

func measureAsk(l *lab) ([]row, error) {
	parley, err := l.parleyApp(false)
	openCode, openCodeErr := l.openCodeApp()
	if err := errors.Join(err, openCodeErr); err != nil {
		return nil, err
	}
	all, err := interleave(1, 5,
		func() (reading, error) {
			measured, err := askOnce(parley.Sandbox, l.parleyCommand(), "ask")
			return measured, errors.Join(err, l.quitParley(parley))
		},
		func() (reading, error) {
			measured, err := askOnce(openCode.Sandbox, openCode.program, "run")
			return measured, errors.Join(err, openCode.KillAll())
		})
	if err != nil {
		return nil, err
	}
	const baseline = "`opencode run`"
	return []row{
		{"CPU of `parley ask` and the runtime that it starts", "ms", all[0].of("cpu"), baseline, all[1].of("cpu"), oneIn(20)},
		{"their peak memory", "MiB", all[0].of("memory"), baseline, all[1].of("memory"), oneIn(5)},
	}, nil
}

// askOnce counts the command and whatever it leaves running.
func askOnce(sandbox *windowtest.Sandbox, program, verb string) (reading, error) {
	var output strings.Builder
	cmd := sandbox.Command(program, verb, askForLine)
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// The peak in a child's resource usage includes this process's own, so it is watched instead.
	watched := make(chan int)
	go func() { watched <- watchPeak(windowtest.Process(cmd.Process.Pid)) }()
	err := cmd.Wait()
	peak := <-watched
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", cmd, err, &output)
	}
	time.Sleep(aftermath)
	for _, p := range sandbox.Processes() {
		peak += p.PeakMemory()
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() + cpuOf(sandbox)
	return reading{"cpu": milliseconds(cpu), "memory": mebibytes(peak)}, checkAnswer(output.String(), askForLine)
}

// watchPeak returns the last peak that the process showed before it ended.
func watchPeak(p windowtest.Process) (peak int) {
	for now := p.PeakMemory(); now > 0; now = p.PeakMemory() {
		peak = now
		time.Sleep(time.Millisecond)
	}
	return peak
}
