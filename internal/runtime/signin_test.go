package runtime

import (
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/server/servertest"
)

const goodPassword, otherPassword = "four words in a row", "另一組夠長而且好記的密碼句子"

// tab is a browser whose failures fail the test.
type tab struct {
	*servertest.Browser
	t *testing.T
}

func (w *world) signedOut() tab {
	return tab{servertest.New(must(w.Serving.Address())(w.t).Origin), w.t}
}

func (w *world) passwordLink(account string) string {
	return must(w.SignIns.Invite(protocol.ID{ID: account}))(w.t).URL
}

func (w *world) invited(account string) tab {
	return tab{must(servertest.Invited(w.passwordLink(account), goodPassword))(w.t), w.t}
}

func (w *world) newcomer(name string, admin bool) tab {
	return w.invited(must(w.Accounts.Add(protocol.NewAccount{Name: name, Admin: admin}))(w.t).ID)
}

func (w *world) setDisabled(name string, disabled bool) {
	must(w.Accounts.Change(protocol.AccountChange{ID: name, Disabled: &disabled}))(w.t)
}

func (b tab) get(path string, headers ...string) servertest.Answer {
	return must(b.Do(http.MethodGet, path, nil, headers...))(b.t)
}

func (b tab) isIn() bool { return b.get("/").StatusCode == http.StatusOK }

func (b tab) signIn(name, password string, headers ...string) int {
	return must(b.SignIn(name, password, headers...))(b.t).StatusCode
}

func (b tab) redeem(link, password string) int {
	return must(b.Redeem(link, password))(b.t).StatusCode
}

func (b tab) connect() *client.Client {
	c := client.New(client.Options{Dial: b.Dial})
	b.t.Cleanup(c.Close)
	require.NoError(b.t, c.Events.Subscribe())
	return c
}

// awaitCut returns only once the runtime has closed the socket.
func awaitCut(t *testing.T, c *client.Client) {
	var err error
	for err == nil {
		_, err = c.Events.Next()
	}
	assert.NotEqual(t, fault.Internal, fault.From(err).Code)
	_, err = c.Accounts.Me()
	assert.Error(t, err)
}

func TestALinkSetsAPasswordOnce(t *testing.T) {
	w := newWorld(t, echo)
	b := w.signedOut()
	for _, guess := range []string{"", "owner"} {
		assert.Equal(t, http.StatusUnauthorized, b.signIn("owner", guess), "there is no default")
	}
	replaced, link := w.passwordLink(access.House), w.passwordLink(access.House)
	assert.Equal(t, http.StatusGone, b.redeem(replaced, goodPassword))

	path, token, _ := strings.Cut(strings.TrimPrefix(link, b.Origin), "#")
	b.get(path)
	assert.Contains(t, must(b.Post(path, url.Values{"token": {token}}))(t).Text, "Set your password")
	must(w.Accounts.Add(protocol.NewAccount{Name: "<b>Taken"}))(t)
	submit := func(name, password, again string) servertest.Answer {
		return must(b.Post("/sign-in/redeem", url.Values{"token": {token}, "name": {name}, "password": {password}, "again": {again}}))(t)
	}
	assert.Contains(t, submit("Mei", "short", "short").Text, "from 12 to 256")
	assert.Contains(t, submit("Mei", goodPassword, otherPassword).Text, "differ")
	assert.Contains(t, submit("<b>Taken", goodPassword, goodPassword).Text, "&lt;b&gt;Taken” is taken")
	require.False(t, b.isIn())

	cookie := submit("Mei", goodPassword, goodPassword).Cookies()[0]
	assert.True(t, cookie.HttpOnly && cookie.SameSite == http.SameSiteLaxMode && !cookie.Secure)
	assert.Equal(t, "Mei", must(b.connect().Accounts.Me())(t).Account.Name)
	assert.Equal(t, http.StatusGone, w.signedOut().redeem(link, otherPassword))

	for next, want := range map[string]string{"/s/abc?from=1": "/s/abc?from=1", "/#id": "/#id", "//elsewhere.example": "/", "https://elsewhere.example": "/"} {
		answer := must(w.signedOut().Post("/sign-in", url.Values{"name": {" mei "}, "password": {goodPassword}, "next": {next}}))(t)
		assert.Equal(t, want, answer.Header.Get("Location"))
	}

	_, unused, _ := strings.Cut(w.passwordLink(access.House), "#")
	require.NoError(t, filepath.WalkDir(filepath.Dir(w.folders.Data), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.Contains(path, ".db") {
			stored, _ := os.ReadFile(path)
			for _, secret := range []string{unused, cookie.Value, goodPassword} {
				assert.NotContains(t, string(stored), secret, path)
			}
		}
		return nil
	}))
	assert.Contains(t, string(must(os.ReadFile(w.folders.SignIns()))(t)), "$argon2id$")
}

func TestWhoMayMakeALink(t *testing.T) {
	w := newWorld(t, echo)
	admin, member := w.newcomer("Ada", true).connect(), w.newcomer("Max", false).connect()
	_, err := admin.SignIns.Invite(protocol.ID{ID: "owner"})
	assert.True(t, fault.Is(err, fault.OwnersLink), err)
	_, err = member.SignIns.Invite(protocol.ID{ID: "Max"})
	assert.True(t, fault.Is(err, fault.AdminsOnly), err)

	_, token, _ := strings.Cut(must(admin.SignIns.Invite(protocol.ID{ID: "Max"}))(t).URL, "#")
	must(w.signedOut().Post("/sign-in/redeem", url.Values{"token": {token}, "name": {"Boss"}, "password": {otherPassword}, "again": {otherPassword}}))(t)
	assert.Equal(t, http.StatusSeeOther, w.signedOut().signIn("Max", otherPassword), "only the owner picks a name")

	kept := must(admin.SignIns.Invite(protocol.ID{ID: "Max"}))(t).URL
	must(w.Accounts.Change(protocol.AccountChange{ID: "Ada", Admin: new(false)}))(t)
	assert.Equal(t, http.StatusGone, w.signedOut().redeem(kept, goodPassword), "a link ends with its maker's role")

	child := w.another()
	require.NoError(t, child.System.DeclareChild())
	_, err = child.SignIns.Invite(protocol.ID{ID: "Max"})
	assert.Equal(t, fault.OfChild().Code, fault.From(err).Code)
	assert.Equal(t, fault.OfChild().Code, fault.From(child.Serving.SetUp(protocol.ServingSetup{})).Code)
}

func TestEndingASignInCutsItsSocket(t *testing.T) {
	w := newWorld(t, echo)
	deviceOf := func(c *client.Client) protocol.ID { return protocol.ID{ID: must(c.SignIns.Mine())(t).Devices[0].ID} }
	for name, end := range map[string]func(name string, b tab, c *client.Client){
		"revoked": func(_ string, _ tab, c *client.Client) { require.NoError(t, w.SignIns.Revoke(deviceOf(c))) },
		"everywhere": func(name string, _ tab, _ *client.Client) {
			require.NoError(t, w.SignIns.RevokeAll(protocol.ID{ID: name}))
		},
		"signed out": func(_ string, b tab, _ *client.Client) { must(b.Post("/sign-out", nil))(t) },
		"reset":      func(name string, _ tab, _ *client.Client) { w.invited(name) },
		"replaced":   func(name string, b tab, _ *client.Client) { b.signIn(name, goodPassword) },
		"disabled": func(name string, _ tab, _ *client.Client) {
			w.setDisabled(name, true)
			assert.Equal(t, http.StatusUnauthorized, w.signedOut().signIn(name, goodPassword))
			w.setDisabled(name, false)
			assert.Equal(t, http.StatusSeeOther, w.signedOut().signIn(name, goodPassword))
		},
		"changed": func(name string, _ tab, _ *client.Client) {
			other := w.signedOut()
			other.signIn(name, goodPassword)
			change := other.connect().SignIns.ChangePassword
			assert.True(t, fault.Is(change(protocol.PasswordChange{Current: "a wrong guess", Next: otherPassword}), fault.WrongPassword))
			require.NoError(t, change(protocol.PasswordChange{Current: goodPassword, Next: otherPassword}))
			assert.True(t, other.isIn())
			assert.Equal(t, http.StatusUnauthorized, w.signedOut().signIn(name, goodPassword))
		},
	} {
		b, copied := w.newcomer(name, false), w.signedOut()
		address := must(url.Parse(b.Origin))(t)
		copied.Client.Jar.SetCookies(address, b.Client.Jar.Cookies(address))
		c := copied.connect()
		end(name, b, c)
		awaitCut(t, c)
		assert.False(t, copied.isIn(), name)
	}
}

func TestAMemberRevokesOnlyTheirOwn(t *testing.T) {
	w := newWorld(t, echo)
	ann, bob, phone := w.newcomer("Ann", false).connect(), w.newcomer("Bob", false).connect(), w.signedOut()
	phone.signIn("Ann", goodPassword, "User-Agent", "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile Safari/604.1", "X-Forwarded-For", "203.0.113.9")
	devices := must(ann.SignIns.Mine())(t).Devices
	require.Len(t, devices, 2)
	assert.Equal(t, []any{"Safari", "iPhone", "127.0.0.1", false, true}, []any{devices[0].Browser, devices[0].System, devices[0].From, devices[0].Current, devices[1].Current})
	assert.True(t, fault.Is(bob.SignIns.Revoke(protocol.ID{ID: devices[0].ID}), fault.NotFound))
	require.NoError(t, bob.SignIns.RevokeOthers())
	assert.True(t, phone.isIn())
	require.NoError(t, ann.SignIns.RevokeOthers())
	assert.False(t, phone.isIn())
	assert.Len(t, must(ann.SignIns.Mine())(t).Devices, 1)
}

func TestGuessesAreLimitedAndLockNobodyElseOut(t *testing.T) {
	w := newWorld(t, echo)
	ann, guesser := w.newcomer("Ann", false), w.signedOut()
	w.newcomer("Bob", false)
	must(ann.Post("/sign-out", nil))(t)
	for _, name := range []string{"Ann", "ann", "ANN", " Ann", "aNn"} {
		assert.Equal(t, http.StatusUnauthorized, guesser.signIn(name, "a wrong guess"))
	}
	refused := must(guesser.SignIn("Ann", goodPassword, "X-Forwarded-For", "203.0.113.9"))(t)
	assert.Equal(t, http.StatusTooManyRequests, refused.StatusCode)
	assert.NotEmpty(t, refused.Header.Get("Retry-After"))
	assert.Equal(t, http.StatusSeeOther, ann.signIn("Ann", goodPassword), "her own browser has tries of its own")
	assert.Equal(t, http.StatusSeeOther, w.signedOut().signIn("Bob", goodPassword))
}

func TestARestoreRevivesNoWayIn(t *testing.T) {
	w := newWorld(t, echo)
	owner, revoked := w.invited(access.House), w.newcomer("Ann", false)
	w.newcomer("Gone", false)
	link, file := w.passwordLink("Ann"), filepath.Join(t.TempDir(), "backup")
	require.NoError(t, w.Save("/files/backup", file))
	require.Equal(t, http.StatusSeeOther, w.signedOut().redeem(link, otherPassword))
	w.setDisabled("Gone", true)

	require.NoError(t, w.RestorePath(file))
	assert.True(t, owner.isIn(), "a sign-in outlasts the new start")
	assert.False(t, revoked.isIn())
	assert.Equal(t, http.StatusGone, w.signedOut().redeem(link, goodPassword))
	assert.Equal(t, http.StatusUnauthorized, w.signedOut().signIn("Ann", goodPassword))
	assert.Equal(t, http.StatusSeeOther, w.signedOut().signIn("Ann", otherPassword))
	assert.Equal(t, http.StatusUnauthorized, w.signedOut().signIn("Gone", goodPassword))

	// Another machine has only the backup.
	require.NoError(t, w.Save("/files/backup", file))
	require.NoError(t, os.Remove(w.folders.SignIns()))
	require.NoError(t, w.RestorePath(file))
	assert.False(t, owner.isIn())
	assert.Equal(t, http.StatusSeeOther, w.signedOut().signIn("Ann", otherPassword))
}
