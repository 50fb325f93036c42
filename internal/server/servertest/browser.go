// Package servertest stands in for a browser, in tests and benchmarks.
package servertest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/coder/websocket"
	"github.com/creachadair/jrpc2/channel"
)

// Browser keeps cookies, follows no redirect, and sends its origin as a page would.
type Browser struct {
	Origin string
	Client *http.Client
}

// New returns one that is not signed in.
func New(origin string) *Browser {
	jar, _ := cookiejar.New(nil) // which never fails
	return &Browser{origin, &http.Client{
		Jar: jar, Transport: &http.Transport{DisableKeepAlives: true, DisableCompression: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Invited returns one that has set a password with a link from SignIns.Invite, and so is signed in.
func Invited(link, password string) (*Browser, error) {
	origin, _, _ := strings.Cut(link, "/sign-in")
	b := New(origin)
	answer, err := b.Redeem(link, password)
	if err == nil && answer.StatusCode != http.StatusSeeOther {
		err = fmt.Errorf("set a password: %s", answer.Status)
	}
	return b, err
}

// Answer is a response that has been read.
type Answer struct {
	*http.Response
	Text string
}

// Do makes a request. Headers are names and values in turn.
func (b *Browser) Do(method, path string, body io.Reader, headers ...string) (Answer, error) {
	request, err := http.NewRequest(method, b.Origin+path, body)
	if err != nil {
		return Answer{}, err
	}
	if method != http.MethodGet {
		request.Header.Set("Origin", b.Origin)
	}
	for ; len(headers) > 1; headers = headers[2:] {
		request.Header.Set(headers[0], headers[1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := b.Client.Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return Answer{response, string(text)}, err
}

// Post sends a form.
func (b *Browser) Post(path string, form url.Values, headers ...string) (Answer, error) {
	return b.Do(http.MethodPost, path, strings.NewReader(form.Encode()), append([]string{"Content-Type", "application/x-www-form-urlencoded"}, headers...)...)
}

// Redeem uses a one-time link.
func (b *Browser) Redeem(link, password string, headers ...string) (Answer, error) {
	_, token, _ := strings.Cut(link, "#")
	return b.Post("/sign-in/redeem", url.Values{"token": {token}, "password": {password}, "again": {password}}, headers...)
}

// SignIn sends the sign-in form.
func (b *Browser) SignIn(name, password string, headers ...string) (Answer, error) {
	return b.Post("/sign-in", url.Values{"name": {name}, "password": {password}}, headers...)
}

// Dial opens the WebSocket. It suits client.Options.
func (b *Browser) Dial() (channel.Channel, error) {
	conn, _, err := websocket.Dial(context.Background(), b.Origin+"/rpc", &websocket.DialOptions{HTTPClient: b.Client, HTTPHeader: http.Header{"Origin": {b.Origin}}})
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	return socket{conn}, nil
}

type socket struct{ conn *websocket.Conn }

func (s socket) Send(message []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageText, message)
}

func (s socket) Recv() ([]byte, error) {
	_, message, err := s.conn.Read(context.Background())
	return message, err
}

func (s socket) Close() error { return s.conn.CloseNow() }
