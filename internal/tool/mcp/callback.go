package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"github.com/modelcontextprotocol/go-sdk/auth"
)

// callback is where the browser comes back to.
type callback struct {
	listener net.Listener
	server   http.Server
	answers  chan url.Values
	// outcome may be read once finished is closed.
	finished chan struct{}
	outcome  error
}

func newCallback(listener net.Listener) *callback {
	return &callback{listener: listener, answers: make(chan url.Values, 1), finished: make(chan struct{})}
}

func (c *callback) address() string { return "http://" + c.listener.Addr().String() + "/callback" }

// await returns the first answer that has the flow's state, so that no other page can end the flow.
func (c *callback) await(ctx context.Context, state string) (*auth.AuthorizationResult, error) {
	c.server.ReadHeaderTimeout = oauthLimit
	c.server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/callback" || r.URL.Query().Get("state") != state {
			http.NotFound(w, r)
			return
		}
		select {
		case c.answers <- r.URL.Query():
		default:
		}
		<-c.finished
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		if c.outcome != nil {
			fmt.Fprintln(w, "The sign-in failed. The server's log in Parley says why.\n登入失敗，原因請見 Parley 中的伺服器記錄。")
		} else {
			fmt.Fprintln(w, "You are signed in, and can go back to Parley.\n已登入，可以回到 Parley 了。")
		}
	})
	go func() { _ = c.server.Serve(c.listener) }()
	select {
	case answer := <-c.answers:
		if answer.Get("code") == "" {
			return nil, fmt.Errorf("it was declined: %.300q", cmp.Or(answer.Get("error_description"), answer.Get("error")))
		}
		return &auth.AuthorizationResult{Code: answer.Get("code"), State: state, Iss: answer.Get("iss")}, nil
	case <-ctx.Done():
		return nil, errors.New("it was not finished within 5 minutes")
	}
}

// finish tells the browser the outcome, and stops listening.
func (c *callback) finish(outcome error) {
	c.outcome = outcome
	close(c.finished)
	ctx, cancel := context.WithTimeout(context.Background(), farewellLimit)
	defer cancel()
	_ = c.server.Shutdown(ctx)
	_, _ = c.server.Close(), c.listener.Close()
}
