package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"golang.org/x/oauth2"
)

const oauthLimit = 30 * time.Second

// grant is what a sign-in leaves in the key store: enough to renew the token after a restart.
type grant struct {
	ClientID     string           `json:"clientId"`
	ClientSecret string           `json:"clientSecret,omitempty"`
	TokenURL     string           `json:"tokenUrl"`
	AuthStyle    oauth2.AuthStyle `json:"authStyle"`
	Token        *oauth2.Token    `json:"token"`
}

// tokens hands out a server's access token.
type tokens struct {
	instance *instance

	// mu is held during a renewal, since a refresh token may work only once.
	mu     sync.Mutex
	loaded bool
	grant  grant
}

// access returns a token other than refused, or "" if that takes a sign-in.
func (t *tokens) access(ctx context.Context, refused string) (string, error) {
	in := t.instance
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.loaded {
		// Most servers have none, which the key store does not tell apart from a locked keyring.
		t.loaded = in.pool.loadKey(ctx, grantAccount(in.server), &t.grant) == nil || ctx.Err() == nil
		t.hide()
	}
	old := t.grant.Token
	switch {
	case old != nil && old.Valid() && old.AccessToken != refused:
		return old.AccessToken, nil
	case old == nil || old.RefreshToken == "" || in.life.Err() != nil:
		return "", nil
	}
	config := oauth2.Config{
		ClientID: t.grant.ClientID, ClientSecret: t.grant.ClientSecret,
		Endpoint: oauth2.Endpoint{TokenURL: t.grant.TokenURL, AuthStyle: t.grant.AuthStyle},
	}
	// Were a stopped call to abandon the renewal, the new refresh token would be lost.
	renewing := context.WithValue(in.life, oauth2.HTTPClient, in.pool.oauthClient())
	fresh, err := config.TokenSource(renewing, &oauth2.Token{RefreshToken: old.RefreshToken}).Token()
	if denial, denied := errors.AsType[*oauth2.RetrieveError](err); denied &&
		denial.Response.StatusCode < http.StatusInternalServerError && denial.Response.StatusCode != http.StatusTooManyRequests {
		t.grant.Token = nil
		return "", nil
	} else if err != nil {
		return "", fmt.Errorf("renew the sign-in: %w", err)
	}
	t.grant.Token = fresh
	return fresh.AccessToken, t.save()
}

// reload has the next request look in the key store again, if no token is at hand.
func (t *tokens) reload() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.loaded = t.grant.Token != nil
}

func (t *tokens) set(config *oauth2.Config, token *oauth2.Token) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.loaded, t.grant = true, grant{config.ClientID, config.ClientSecret, config.Endpoint.TokenURL, config.Endpoint.AuthStyle, token}
	return t.save()
}

func (t *tokens) save() error {
	t.hide()
	return t.instance.pool.saveKey(t.instance.life, grantAccount(t.instance.server), t.grant)
}

func (t *tokens) hide() {
	if token := t.grant.Token; token != nil {
		t.instance.log.Hide(token.AccessToken, token.RefreshToken, t.grant.ClientSecret)
	}
}

// oauthClient carries no secret of a server, and lets no redirect take a code or token elsewhere.
func (p *Pool) oauthClient() *http.Client {
	return &http.Client{Transport: p.transport, Timeout: oauthLimit, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) >= 10 || via[0].Method != http.MethodGet && origin(next.URL.String()) != origin(via[0].URL.String()) {
			return errors.New("a redirect was not followed")
		}
		return nil
	}}
}
