package runtime

import (
	"strings"

	"github.com/stretchr/testify/require"

	"parley/internal/client"
	"parley/internal/protocol"
	"parley/internal/server/servertest"
)

// person is the same world, as another account finds it through a browser.
type person struct {
	*world
	id      string
	browser *servertest.Browser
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
	browser := must(servertest.Invited(must(w.SignIns.Invite(protocol.ID{ID: account}))(w.t).URL, "a long enough password"))(w.t)
	theirs.Client = client.New(client.Options{Dial: browser.Dial})
	w.t.Cleanup(theirs.Close)
	require.NoError(w.t, theirs.Events.Subscribe())
	return person{&theirs, account, browser}
}

func (w *world) site() string {
	origin, _, _ := strings.Cut(w.link, "/sign-in")
	return origin
}

// stranger has a browser and nothing else.
func (w *world) stranger() person { return person{world: w, browser: servertest.New(w.site())} }

// fetch returns the status and the body of a request to the runtime's web server.
func (p person) fetch(method, path, body string) (int, string) {
	answer := must(p.browser.Do(method, path, strings.NewReader(body)))(p.t)
	return answer.StatusCode, answer.Text
}
