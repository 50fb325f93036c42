package runtime

import (
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/coder/websocket"
	"github.com/creachadair/jrpc2/channel"
	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/protocol"
)

// person is the same world, as another account finds it through a browser.
type person struct {
	*world
	id      string
	browser *http.Client
}

func (w *world) member(name string) person { return w.join(protocol.NewAccount{Name: name}) }

func (w *world) administrator(name string) person {
	return w.join(protocol.NewAccount{Name: name, Admin: true})
}

func (w *world) join(asked protocol.NewAccount) person {
	id := must(w.Accounts.Add(asked))(w.t).ID
	must(w.Credits.Grant(protocol.CreditGrant{Account: id, Credits: "1000"}))(w.t)
	return w.as(id)
}

// as sets an account's password through its link, which signs a new browser in.
func (w *world) as(account string) person {
	theirs := *w
	p := person{&theirs, account, &http.Client{Jar: must(cookiejar.New(nil))(w.t), Transport: fromOrigin(w.site())}}
	_, token, _ := strings.Cut(must(w.SignIns.Invite(protocol.ID{ID: account}))(w.t).URL, "#")
	const password = "a long enough password"
	answer := must(p.browser.PostForm(w.site()+"/sign-in/redeem", url.Values{"token": {token}, "password": {password}, "again": {password}}))(w.t)
	require.NoError(w.t, answer.Body.Close())
	require.Equal(w.t, "/", answer.Request.URL.Path)
	p.Client = client.New(client.Options{Dial: p.dialSocket})
	w.t.Cleanup(p.Close)
	require.NoError(w.t, p.Events.Subscribe())
	return p
}

func (w *world) site() string {
	origin, _, _ := strings.Cut(w.link, "/sign-in")
	return origin
}

// fetch returns the status and the body of a request to the runtime's web server.
func (p person) fetch(method, path, body string) (int, string) {
	answer := must(p.browser.Do(must(http.NewRequest(method, p.site()+path, strings.NewReader(body)))(p.t)))(p.t)
	defer answer.Body.Close()
	return answer.StatusCode, string(must(io.ReadAll(answer.Body))(p.t))
}

func (p person) dialSocket() (channel.Channel, error) {
	conn, _, err := websocket.Dial(p.t.Context(), p.site()+"/rpc", &websocket.DialOptions{HTTPClient: p.browser})
	if err == nil {
		conn.SetReadLimit(-1)
	}
	return browserSocket{conn}, err
}

// fromOrigin sends requests as a page of that origin does.
type fromOrigin string

func (o fromOrigin) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Origin", string(o))
	return (&http.Transport{DisableKeepAlives: r.Header.Get("Upgrade") == ""}).RoundTrip(r)
}

type browserSocket struct{ conn *websocket.Conn }

func (s browserSocket) Send(message []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageText, message)
}

func (s browserSocket) Recv() ([]byte, error) {
	_, message, err := s.conn.Read(context.Background())
	return message, err
}

func (s browserSocket) Close() error { return s.conn.CloseNow() }
