package runtime

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/access"
	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/paths"
	"parley/internal/protocol"
	"parley/internal/server/servertest"
)

const anyPort = "127.0.0.1:0"

func (w *world) serveAs(setup protocol.ServingSetup) protocol.ServingStatus {
	require.NoError(w.t, w.Serving.SetUp(setup))
	require.NoError(w.t, w.Serving.Switch(protocol.Switch{On: true}))
	return must(w.Serving.Status())(w.t)
}

func TestTheSwitchIsOffAtFirstAndRemembered(t *testing.T) {
	w := newWorld(t, echo)
	assert.Empty(t, must(w.Serving.Status())(t).Listening)
	status := w.serveAs(protocol.ServingSetup{Listen: anyPort})
	assert.Equal(t, protocol.Address{Reach: protocol.ThisMachine, Origin: "http://" + status.Listening}, status.Address)
	b := w.signedOut()
	b.get("/sign-in?" + must(url.Parse(w.link))(t).RawQuery)
	assert.False(t, b.isIn(), "the development link works only at its own address")
	_, err := w.SignIns.Pair()
	assert.True(t, fault.Is(err, fault.OutOfPhonesReach), err)

	w.restart()
	require.NotEmpty(t, must(w.Serving.Status())(t).Listening)
	c := w.invited(access.House).connect()
	require.NoError(t, w.Serving.Switch(protocol.Switch{}))
	awaitCut(t, c)
	w.restart()
	assert.Empty(t, must(w.Serving.Status())(t).Listening)
}

func TestASetUpThatFailsChangesNothing(t *testing.T) {
	w := newWorld(t, echo)
	taken := must(net.Listen("tcp", anyPort))(t)
	defer taken.Close()
	before := w.serveAs(protocol.ServingSetup{Listen: anyPort})
	b := w.invited(access.House)
	c := b.connect()
	for code, setup := range map[fault.Code]protocol.ServingSetup{
		fault.PortBusy:       {Listen: taken.Addr().String()},
		fault.BadCertificate: {Listen: anyPort, Certificate: w.folders.Serving(), Key: w.folders.Serving()},
		fault.BadOrigin:      {Listen: anyPort, Proxy: true, Origin: "http://parley.test"},
	} {
		assert.Equal(t, code, fault.From(c.Serving.SetUp(setup)).Code)
		assert.Equal(t, before, must(c.Serving.Status())(t))
		assert.True(t, b.isIn())
	}

	for code, file := range map[fault.Code]string{fault.PortBusy: fmt.Sprintf("\ufeff"+`{"on":true,"listen":%q}`, taken.Addr()), fault.BadServingFile: "{"} {
		require.NoError(t, os.WriteFile(w.folders.Serving(), []byte(file), 0o600))
		w.restart()
		assert.Equal(t, code, must(w.Serving.Status())(t).Fault.Code, "and the runtime starts all the same")
	}
}

func TestASelfSignedCertificateServesAPhone(t *testing.T) {
	w := newWorld(t, echo)
	status := w.serveAs(protocol.ServingSetup{Listen: anyPort, SelfSigned: true, Origin: "https://parley.test"})
	trusted := x509.NewCertPool()
	require.True(t, trusted.AppendCertsFromPEM(must(os.ReadFile(w.folders.SelfSigned()))(t)))
	browser := func() tab {
		b := tab{servertest.New("https://parley.test"), t}
		b.Client.Transport = &http.Transport{
			DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: trusted},
			DialContext: func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", status.Listening) },
		}
		return b
	}
	code, phone := must(w.SignIns.Pair())(t), browser()
	assert.True(t, strings.HasPrefix(code.Image, "data:image/png;base64,iVBOR"))
	answer := must(phone.Redeem(code.Link.URL, ""))(t)
	assert.True(t, answer.Cookies()[0].Secure && strings.HasPrefix(answer.Cookies()[0].Name, "__Host-"))
	assert.Equal(t, fmt.Sprintf("%X", sha256.Sum256(answer.TLS.PeerCertificates[0].Raw)), strings.ReplaceAll(status.Fingerprint, ":", ""))
	assert.Equal(t, http.StatusGone, browser().redeem(code.Link.URL, ""))

	c := phone.connect()
	spare := must(c.SignIns.Pair())(t)
	require.NoError(t, w.SignIns.Revoke(protocol.ID{ID: must(c.SignIns.Mine())(t).Devices[0].ID}))
	assert.Equal(t, http.StatusGone, browser().redeem(spare.Link.URL, ""), "a code ends with the sign-in that made it")

	w.restart()
	assert.Equal(t, status.Fingerprint, must(w.Serving.Status())(t).Fingerprint)
}

func TestADeclaredProxyIsBelieved(t *testing.T) {
	w := newWorld(t, echo)
	status := w.serveAs(protocol.ServingSetup{Listen: anyPort, Proxy: true, Origin: "https://Parley.test:443/"})
	assert.Equal(t, protocol.Address{Reach: protocol.Network, Origin: "https://parley.test"}, status.Address)
	proxy := tab{servertest.New("http://" + status.Listening), t}
	from := func(addresses string) []string {
		return []string{"Host", "parley.test", "Origin", "https://parley.test", "X-Forwarded-For", addresses}
	}
	assert.Equal(t, http.StatusMisdirectedRequest, proxy.get("/sign-in").StatusCode)
	assert.True(t, must(proxy.Redeem(w.passwordLink(access.House), goodPassword, from("198.51.100.1, 203.0.113.9")...))(t).Cookies()[0].Secure)
	assert.Equal(t, "203.0.113.9", must(w.SignIns.Mine())(t).Devices[0].From)

	proxy.Client.Jar = nil
	for i := range 5 {
		proxy.signIn("owner", "a wrong guess", from(fmt.Sprintf("198.51.100.%d, 203.0.113.66", i))...)
	}
	assert.Equal(t, http.StatusTooManyRequests, proxy.signIn("owner", goodPassword, from("203.0.113.66")...))
	assert.Equal(t, http.StatusSeeOther, proxy.signIn("owner", goodPassword, from("203.0.113.9")...))
}

func TestAServingRuntimeStaysUntilItIsSwitchedOff(t *testing.T) {
	t.Parallel()
	folders := paths.Paths{Data: t.TempDir(), Config: t.TempDir(), State: t.TempDir()}
	require.NoError(t, os.WriteFile(folders.Serving(), []byte(`{"on":true,"listen":"0"}`), 0o600))
	ready, left := make(chan protocol.Ready), make(chan error, 1)
	go func() {
		left <- Run(t.Context(), Options{Paths: folders, Idle: time.Nanosecond, Pages: http.NotFoundHandler(), Ready: func(r protocol.Ready) { ready <- r }})
	}()
	<-ready
	first := must(client.Single(folders))(t)
	link := must(first.SignIns.Invite(protocol.ID{ID: access.House}))(t)
	first.Close()
	must(servertest.Invited(link.URL, goodPassword))(t) // with no client meanwhile

	second := must(client.Single(folders))(t)
	require.NoError(t, second.Serving.Switch(protocol.Switch{}))
	_, err := second.SignIns.Invite(protocol.ID{ID: access.House})
	assert.True(t, fault.Is(err, fault.ServingOff), err)
	second.Close()
	assert.NoError(t, <-left)
}
