package mcp

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"parley/internal/fault"
	"parley/internal/tool"
	"parley/internal/tool/mcp/mcptest"
)

// authority guards an MCP server with OAuth. Each of its refresh tokens works once.
type authority struct {
	mu                         sync.Mutex
	issued                     int
	access, refresh, challenge string
}

func (a *authority) serve(t *testing.T) string {
	mcp := streamable(mcptest.Server(t.Context(), echo))
	return mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		if r.URL.Path == "/mcp" && a.access != "" && r.Header.Get("Authorization") == "Bearer "+a.access {
			a.mu.Unlock()
			mcp.ServeHTTP(w, r)
			return
		}
		defer a.mu.Unlock()
		base := "http://" + r.Host
		w.Header().Set("Content-Type", "application/json")
		switch r.URL.Path {
		case "/mcp":
			w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="`+base+`/about"`)
			w.WriteHeader(http.StatusUnauthorized)
		case "/about":
			fmt.Fprintf(w, `{"resource":"%s/mcp","authorization_servers":["%[1]s"]}`, base)
		case "/.well-known/oauth-authorization-server":
			fmt.Fprintf(w, `{"issuer":"%s","authorization_endpoint":"%[1]s/ask","token_endpoint":"%[1]s/token",
				"registration_endpoint":"%[1]s/register","code_challenge_methods_supported":["S256"]}`, base)
		case "/register":
			w.WriteHeader(http.StatusCreated)
			fmt.Fprint(w, `{"client_id":"parley","token_endpoint_auth_method":"none"}`)
		case "/ask":
			assert.Equal(t, base+"/mcp", r.FormValue("resource"))
			a.challenge = r.FormValue("code_challenge")
			http.Redirect(w, r, r.FormValue("redirect_uri")+"?code=c&state="+r.FormValue("state"), http.StatusFound)
		case "/token":
			if oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != a.challenge && (a.refresh == "" || r.FormValue("refresh_token") != a.refresh) {
				w.WriteHeader(http.StatusBadRequest)
				fmt.Fprint(w, `{"error":"invalid_grant"}`)
				return
			}
			a.issued++
			a.access, a.refresh = fmt.Sprint("access-", a.issued), fmt.Sprint("refresh-", a.issued)
			fmt.Fprintf(w, `{"access_token":%q,"refresh_token":%q,"token_type":"Bearer","expires_in":3600}`, a.access, a.refresh)
		default:
			http.NotFound(w, r)
		}
	})) + "/mcp"
}

func (a *authority) revoke(tokens ...*string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, token := range tokens {
		*token = ""
	}
}

func browse(t *testing.T, address string) string {
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Get(address)
	require.NoError(t, err)
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	return string(page)
}

func TestSignInLastsAcrossRestarts(t *testing.T) {
	f := setUp(t)
	a := &authority{}
	f.add(tool.ServerDraft{Name: "s", URL: a.serve(t)})
	_, unavailable := f.Tools(t.Context(), owner, []string{"s"})
	require.Equal(t, fault.ServerSignIn, unavailable[0].Error.Code)

	address, err := f.SignIn(t.Context(), owner, "s")
	require.NoError(t, err)
	assert.True(t, f.Busy())
	page, err := url.Parse(address)
	require.NoError(t, err)
	assert.Contains(t, browse(t, page.Query().Get("redirect_uri")+"?code=c&state=wrong"), "404")
	require.Contains(t, browse(t, address), "You are signed in")
	f.until(func(s tool.Server) bool { return s.State == tool.ServerReady && !f.Busy() })

	for range 2 {
		f.Close()
		a.revoke(&a.access)
		f.launch()
		f.call(f.tools("s")["s__echo"], "{}")
	}
	assert.Contains(t, f.keyFile(), "refresh-3")

	a.revoke(&a.access, &a.refresh)
	_, err = f.tools("s")["s__echo"].Run(t.Context(), nil)
	assert.True(t, fault.Is(err, fault.ServerSignIn), err)

	_, err = f.SignIn(t.Context(), owner, "s")
	require.NoError(t, err)
	_, err = f.Remove(t.Context(), owner, "s")
	require.NoError(t, err)
	assert.False(t, f.Busy())
	assert.NotContains(t, f.keyFile(), "refresh")
}
