package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"parley/internal/child"
	"parley/internal/fault"
	"parley/internal/tool"
	"parley/internal/version"
)

const (
	maxFrame = 64 << 20
	// handshakeVersion is the last protocol that opens with initialize. It is tried
	// first because older servers hang or exit on any other first message.
	handshakeVersion = "2025-11-25"
)

var errTooLarge = errors.New("it sent a message of more than 64 MB")

// link is one connection to a server.
type link struct {
	instance *instance
	secrets  secrets
	session  *sdk.ClientSession
	// process is nil for a server at an address.
	process *child.Process
	// life has as its cause the reason why the link was cut.
	life    context.Context
	cut     context.CancelCauseFunc
	workers sync.WaitGroup
	calls   calls
	// status is that of the last answer to a POST, and refused whether the server wants a sign-in.
	status  atomic.Int32
	refused atomic.Bool
}

// connect tries each way of reaching the server that the one before gives reason to.
func (r *run) connect(ctx context.Context) (*link, error) {
	in := r.instance
	kept, err := in.pool.loadSecrets(ctx, in.server)
	if err != nil {
		return nil, in.failed(err.Error())
	}
	kept.hideIn(&in.log)
	in.tokens.reload()
	var first *fault.Error
	transport, protocol := in.server.Transport, handshakeVersion
	for {
		l := &link{instance: in, secrets: kept}
		l.life, l.cut = context.WithCancelCause(ctx)
		err := l.open(r.client(l), transport, protocol)
		if err == nil {
			return l, nil
		}
		failure := l.explain(err)
		l.close()
		if first == nil || l.refused.Load() {
			first = failure
		}
		status := l.status.Load()
		switch {
		case ctx.Err() != nil || l.refused.Load():
			return nil, first
		case protocol == handshakeVersion && wantsNewerProtocol(err):
			protocol = ""
		case transport == tool.HTTP && status >= http.StatusBadRequest && status < http.StatusInternalServerError:
			transport, protocol = tool.SSE, handshakeVersion
		default:
			return nil, first
		}
	}
}

func wantsNewerProtocol(err error) bool {
	answer, answered := errors.AsType[*jsonrpc.Error](err)
	return answered && (answer.Code == sdk.CodeUnsupportedProtocolVersion || answer.Code == jsonrpc.CodeMethodNotFound)
}

func (r *run) client(l *link) *sdk.Client {
	client := sdk.NewClient(&sdk.Implementation{Name: "Parley", Version: version.Version}, &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{Elicitation: &sdk.ElicitationCapabilities{Form: &sdk.FormElicitationCapabilities{}}},
		// The SDK would also repeat a call that asks for nothing.
		MultiRoundTrip: &sdk.MultiRoundTripOptions{Disabled: true},
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) {
			select {
			case r.changed <- struct{}{}:
			default:
			}
		},
		LoggingMessageHandler: func(_ context.Context, message *sdk.LoggingMessageRequest) { //nolint:staticcheck // Servers of every released protocol send them.
			if message.Params != nil {
				l.note("[%s] %v", message.Params.Level, message.Params.Data)
			}
		},
	})
	client.AddReceivingMiddleware(l.calls.answerForms)
	return client
}

func (l *link) open(client *sdk.Client, kind tool.Transport, protocol string) (err error) {
	var transport sdk.Transport
	switch address := l.instance.server.URL; kind {
	case tool.Stdio:
		if transport, err = l.startProgram(); err != nil {
			return err
		}
	case tool.SSE:
		transport = tapped{&sdk.SSEClientTransport{Endpoint: address, HTTPClient: l.httpClient(), MaxEventSize: maxFrame}}
	default:
		transport = &sdk.StreamableClientTransport{Endpoint: address, HTTPClient: l.httpClient(), MaxEventSize: maxFrame}
	}
	l.session, err = client.Connect(l.life, transport, &sdk.ClientSessionOptions{ProtocolVersion: protocol})
	return err
}

// wait returns when the connection is over.
func (l *link) wait() error {
	over := make(chan error, 1)
	l.workers.Go(func() { over <- l.session.Wait() })
	select {
	case err := <-over:
		return errors.Join(errors.New("it closed the connection"), err)
	case <-l.life.Done():
		return context.Cause(l.life)
	}
}

func (l *link) close() {
	l.cut(errStopped)
	if l.process != nil {
		l.process.Close()
	}
	if l.session != nil {
		_ = l.session.Close()
	}
	l.workers.Wait()
}

// explain turns an error that ended the link into what a person can act on.
func (l *link) explain(err error) *fault.Error {
	in := l.instance
	if l.refused.Load() {
		if l.secrets.Headers["Authorization"] != "" {
			return in.failed("it did not accept the Authorization header")
		}
		return signInNeeded(in.server.Name)
	}
	if cause := context.Cause(l.life); errors.Is(cause, context.Canceled) {
		return in.failed(errStopped.Error())
	} else if cause != nil && !errors.Is(cause, errStopped) {
		err = cause
	}
	detail := err.Error()
	if l.process == nil {
		return in.failed(detail)
	}
	select {
	case <-l.process.Done():
		detail = "it ended with exit status 0"
		if exit := l.process.Wait(); exit != nil {
			detail = "it ended with " + exit.Error()
		}
	case <-l.life.Done():
	case <-time.After(1500 * time.Millisecond): // Its pipes close a moment before its status is known.
	}
	if tail := in.log.Excerpt(in.log.String(), 1000); tail != "" {
		detail += "; its log ends: " + tail
	}
	return in.failed(detail)
}

func (l *link) note(format string, args ...any) {
	fmt.Fprintln(&l.instance.log, fmt.Sprintf(format, args...))
}

// maxPages ends a list whose cursors go round in a circle.
const maxPages = 1000

func (l *link) listTools(ctx context.Context) ([]tool.Spec, error) {
	specs, own, seen := []tool.Spec{}, []string{}, map[string]bool{}
	for page, cursor := 0, ""; page == 0 || cursor != ""; page++ {
		if page == maxPages {
			return nil, fmt.Errorf("its list of tools has more than %d pages", maxPages)
		}
		ctx, answer := withTap(ctx)
		listed, err := l.session.ListTools(ctx, &sdk.ListToolsParams{Cursor: cursor})
		if offers := l.session.InitializeResult().Capabilities; err != nil && offers != nil && offers.Tools == nil {
			return specs, nil // It has only prompts or resources.
		} else if err != nil {
			return nil, err
		}
		written := answer.schemas()
		for _, listing := range listed.Tools {
			if seen[listing.Name] {
				continue
			}
			schema := written[listing.Name]
			if _, isObject := listing.InputSchema.(map[string]any); !isObject {
				schema = json.RawMessage(`{"type":"object"}`)
			} else if schema == nil {
				schema, _ = json.Marshal(listing.InputSchema)
			}
			seen[listing.Name], own = true, append(own, listing.Name)
			specs = append(specs, tool.Spec{Title: listing.Name, Server: l.instance.server.Name, Description: listing.Description, Schema: schema})
		}
		cursor = listed.NextCursor
	}
	names := tool.ServedNames(l.instance.server.Name, own)
	for i := range specs {
		specs[i].Name = names[specs[i].Title]
	}
	return specs, nil
}
