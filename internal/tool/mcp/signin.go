package mcp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"parley/internal/tool"
)

const signInLimit = 5 * time.Minute

// signIn is one OAuth flow.
type signIn struct {
	// address may be read once opened is closed, and failure once ended is.
	opened, ended chan struct{}
	address       string
	failure       error
}

// SignIn returns the address at which the user signs in to a server. Once they
// have, the server is started. While one sign-in is under way, its address is returned again.
func (p *Pool) SignIn(ctx context.Context, owner, idOrName string) (string, error) {
	in, err := p.instance(ctx, owner, idOrName)
	if err != nil {
		return "", err
	}
	if in.server.Transport == tool.Stdio {
		return "", badServer("only a server at an address has a sign-in, and a command takes its keys from environment variables")
	}
	flow := in.beginSignIn()
	if flow == nil {
		return "", in.failed(errStopped.Error())
	}
	select {
	case <-flow.opened:
		return flow.address, nil
	case <-flow.ended:
		return flow.address, flow.failure
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (in *instance) beginSignIn() *signIn {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.life.Err() != nil {
		return nil
	}
	if in.signIn != nil {
		return in.signIn
	}
	flow := &signIn{opened: make(chan struct{}), ended: make(chan struct{})}
	in.signIn = flow
	in.pool.signIns.Add(1)
	in.background.Go(func() {
		defer close(flow.ended)
		defer in.pool.announce(in.owner)
		defer in.pool.signIns.Add(-1)
		ctx, cancel := context.WithTimeout(in.life, signInLimit)
		defer cancel()
		if err := in.authorize(ctx, flow); err != nil {
			fmt.Fprintln(&in.log, "The sign-in failed:", err)
			flow.failure = in.failed("the sign-in did not work: " + err.Error())
		}
		in.mu.Lock()
		in.signIn = nil
		in.mu.Unlock()
	})
	return flow
}

func (in *instance) authorize(ctx context.Context, flow *signIn) (err error) {
	request, refusal, err := in.refusal(ctx)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	back := newCallback(listener)
	defer func() { back.finish(err) }()
	handler, err := auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
		Client: in.pool.oauthClient(), RequestRefreshToken: true, AcceptUnadvertisedIss: true,
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName: "Parley", RedirectURIs: []string{back.address()}, TokenEndpointAuthMethod: "none",
			GrantTypes: []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
		}},
		AuthorizationCodeFetcher: func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			page, err := url.Parse(args.URL)
			if err != nil || !isWebAddress(page) {
				return nil, errors.New("its sign-in page is not at a web address")
			}
			flow.address = page.String()
			close(flow.opened)
			return back.await(ctx, page.Query().Get("state"))
		},
		NewTokenSource: func(_ context.Context, config *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
			return oauth2.StaticTokenSource(token), in.tokens.set(config, token)
		},
	})
	if err == nil {
		err = handler.Authorize(ctx, request, refusal)
	}
	if err == nil {
		in.restart()
	}
	return err
}

// refusal returns the server's challenge, which says where to sign in and for what.
// Without one, the SDK looks at the well-known addresses.
func (in *instance) refusal(ctx context.Context) (*http.Request, *http.Response, error) {
	if _, err := in.need().ready(ctx); ctx.Err() != nil {
		return nil, nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, in.server.URL, nil)
	if err != nil {
		return nil, nil, err
	}
	request.URL.RawQuery = "" // A resource is named without it.
	in.mu.Lock()
	defer in.mu.Unlock()
	return request, &http.Response{StatusCode: http.StatusUnauthorized, Header: http.Header{"Www-Authenticate": in.challenge}, Body: http.NoBody}, nil
}
