//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/server/servertest"
	"parley/internal/windowtest"
)

const (
	teamSize      = 50
	tabsPerPerson = 4
	teamRuns      = 3
)

func measureTeam(l *lab) ([]row, error) {
	sandbox, err := l.sandbox()
	if err != nil {
		return nil, err
	}
	if _, err := sandbox.Start(sandbox.Command(l.parleyCommand(), "serve")); err != nil {
		return nil, err
	}
	if err := windowtest.Eventually("parley to serve", func() bool { return answers("http://" + protocol.DefaultListen) }); err != nil {
		return nil, fmt.Errorf("%w: %s", err, sandbox.Log())
	}
	model := new(heldModel)
	if _, err := sandbox.Output(l.parleyCommand(), "provider", "add", "mock", "--kind", "compatible", "--url", l.serve(model.handler())+"/v1"); err != nil {
		return nil, err
	}
	owner := client.New(client.Options{Paths: sandbox.Paths(), Program: l.parleyCommand()})
	defer owner.Close()
	var tabs []*tab
	for i := range teamSize {
		theirs, err := l.join(owner, fmt.Sprint("person", i))
		if tabs = append(tabs, theirs...); err != nil {
			return nil, err
		}
	}
	all, err := interleave(0, teamRuns, func() (reading, error) {
		before := cpuOf(sandbox)
		delays, err := streamToAll(tabs, model)
		if err != nil {
			return nil, err
		}
		slices.Sort(delays)
		return reading{
			"p95": milliseconds(delays[len(delays)*95/100]), "p99": milliseconds(delays[len(delays)*99/100]),
			"cores": float64(cpuOf(sandbox)-before) / float64(streamChunks*streamPace),
		}, nil
	})
	if err != nil {
		return nil, err
	}
	return []row{
		{"from the model to a browser, 95th percentile: 50 accounts each stream 100 chunks a second to 4 connections, and none is lost", "ms", all[0].of("p95"), "", nil, atMost(100, "ms")},
		{"the same, 99th percentile", "ms", all[0].of("p99"), "", nil, target{}},
		{"runtime CPU meanwhile", "cores", all[0].of("cores"), "", nil, target{}},
	}, checkCharges(owner)
}

func answers(address string) bool {
	response, err := http.Get(address)
	return err == nil && response.Body.Close() == nil
}

// join makes an account with credits, and opens its tabs.
func (l *lab) join(owner *client.Client, name string) (tabs []*tab, _ error) {
	account, err := owner.Accounts.Add(protocol.NewAccount{Name: name})
	if err != nil {
		return nil, err
	}
	link, err := owner.SignIns.Invite(protocol.ID{ID: account.ID})
	_, grantErr := owner.Credits.Grant(protocol.CreditGrant{Account: name, Credits: "100"})
	if err := errors.Join(err, grantErr); err != nil {
		return nil, err
	}
	browser, err := servertest.Invited(link.URL, "a password for one benchmark")
	for err == nil && len(tabs) < tabsPerPerson {
		opened := new(tab)
		if opened.socket, err = browser.Dial(); err == nil {
			l.later(opened.close)
			tabs, err = append(tabs, opened), opened.call("Events.Subscribe", nil, nil)
		}
	}
	return tabs, err
}

// streamToAll has each person send a message, and returns the delay of each chunk to each tab.
func streamToAll(tabs []*tab, model *heldModel) ([]time.Duration, error) {
	watching := new(sync.WaitGroup)
	watching.Add(len(tabs))
	model.until.Store(watching)
	var all errgroup.Group
	delays := make([][]time.Duration, len(tabs))
	for i, t := range tabs {
		all.Go(func() (err error) {
			ready := sync.OnceFunc(watching.Done)
			defer ready()
			if i%tabsPerPerson == 0 {
				err = t.call("Conversations.Send", protocol.Send{Text: askForStreams}, nil)
			}
			if err == nil {
				delays[i], err = t.followReply(ready)
			}
			return err
		})
	}
	err := all.Wait()
	return slices.Concat(delays...), err
}

// checkCharges makes sure that each reply was paid for, once.
func checkCharges(owner *client.Client) error {
	for i := range teamSize {
		ledger, err := owner.Credits.Ledger(protocol.LedgerRead{Account: fmt.Sprint("person", i)})
		if err != nil {
			return err
		} else if charges := len(ledger.Entries) - 1; charges != teamRuns {
			return fmt.Errorf("%s has %d charges for %d replies", ledger.Balance.Name, charges, teamRuns)
		}
	}
	return nil
}

// heldModel begins once every tab is watching. Each chunk has its number and the time at
// which it was due, so that a busy machine cannot hide a delay by making the model late.
type heldModel struct {
	until   atomic.Pointer[sync.WaitGroup]
	replies atomic.Int64
}

func (m *heldModel) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", scriptedModel())
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		m.until.Load().Wait()
		w.Header().Set("Content-Type", "text/event-stream")
		// Real replies are not in step.
		start := time.Now().Add(time.Duration(m.replies.Add(1)%teamSize) * streamPace / teamSize)
		for i := range streamChunks {
			due := start.Add(time.Duration(i) * streamPace)
			time.Sleep(time.Until(due))
			_, _ = io.WriteString(w, event(fmt.Sprintf(`"choices":[{"index":0,"delta":{"content":"%d@%d "}}]`, i, due.UnixMicro())))
			_ = http.NewResponseController(w).Flush()
		}
		_, _ = io.WriteString(w, lastEvents("stop", streamChunks))
	})
	return mux
}
