package site

import (
	"encoding/pem"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/fault"
	"parley/internal/protocol"
)

type setup = protocol.ServingSetup

func machineAt(address string) Machine {
	return Machine{Name: "laptop", Addresses: []netip.Addr{netip.MustParseAddr(address)}}
}

func TestBeyondLoopbackNeedsTLSOrAProxy(t *testing.T) {
	for _, listen := range []string{":7275", "0.0.0.0:7275", "[::]:7275", "192.168.1.5:80", "[::ffff:10.0.0.1]:80", "[2001:db8::1]:80"} {
		_, err := Make(setup{Listen: listen}, "", Machine{})
		assert.True(t, fault.Is(err, fault.NeedsTLS), listen)
		for _, safe := range []setup{{Listen: listen, SelfSigned: true}, {Listen: listen, Proxy: true, Origin: "https://a.test"}} {
			plan, err := Make(safe, filepath.Join(t.TempDir(), "kept"), machineAt("192.168.1.5"))
			require.NoError(t, err, listen)
			assert.True(t, plan.Secure() && plan.Address(1).Reach == protocol.Network)
		}
	}
	for listen, origin := range map[string]string{
		"": "http://127.0.0.1:7275", "8080": "http://127.0.0.1:8080", "localhost:80": "http://127.0.0.1", "[::1]:81": "http://[::1]:81",
	} {
		plan, err := Make(setup{Listen: listen}, "", Machine{})
		require.NoError(t, err)
		assert.Equal(t, protocol.Address{Reach: protocol.ThisMachine, Origin: origin}, plan.Address(plan.Listen.Port()))
	}
}

func TestMalformedSetupsAreRefused(t *testing.T) {
	for code, setups := range map[fault.Code][]setup{
		fault.BadListen:      {{Listen: "a.test:80"}, {Listen: "127.0.0.1"}, {Listen: "127.0.0.1:65536"}, {Listen: "http://127.0.0.1:80"}},
		fault.BadOrigin:      {{Proxy: true}, {Proxy: true, Origin: "http://a.test"}, {Proxy: true, Origin: "https://a.test/chat"}, {Proxy: true, Origin: "https://me@a.test"}},
		fault.NeedsTLS:       {{Origin: "https://a.test"}},
		fault.BadCertificate: {{Key: "k"}, {Certificate: "c", Key: "k", SelfSigned: true}, {Certificate: t.TempDir(), Key: "absent"}},
		fault.NoNetwork:      {{Listen: "0.0.0.0:1", SelfSigned: true}},
	} {
		for _, each := range setups {
			_, err := Make(each, "", Machine{})
			assert.True(t, fault.Is(err, code), "%+v: %v", each, err)
		}
	}
}

func TestASelfSignedCertificateIsKeptWhileItFits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kept := filepath.Join(t.TempDir(), "kept")
		at := func(address string) *Plan {
			plan, err := Make(setup{Listen: "0.0.0.0:7275", SelfSigned: true}, kept, machineAt(address))
			require.NoError(t, err)
			return plan
		}
		home := at("192.168.1.5")
		assert.Equal(t, "https://192.168.1.5:7275", home.Address(7275).Origin)
		for host, answers := range map[string]bool{"192.168.1.5:7275": true, "LAPTOP.local:7275": true, "[::1]:7275": true, "192.168.1.6:7275": false, "localhost.a.test": false, "": false} {
			assert.Equal(t, answers, home.Answers(host), host)
		}
		assert.Equal(t, home.Fingerprint(), at("192.168.1.5").Fingerprint())
		office := at("10.0.0.7")
		assert.NotEqual(t, home.Fingerprint(), office.Fingerprint())
		assert.Equal(t, office.Fingerprint(), at("192.168.1.5").Fingerprint())
		time.Sleep(selfSignedLife)
		assert.True(t, at("10.0.0.7").Certificate.Leaf.NotAfter.After(time.Now()))
	})
}

func TestAGivenCertificateNamesTheSite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := func(names ...string) setup {
			made, err := selfSign(names)
			require.NoError(t, err)
			certificate, key := pem.Decode(made)
			s := setup{Listen: "0.0.0.0:443", Certificate: filepath.Join(t.TempDir(), "c"), Key: filepath.Join(t.TempDir(), "k")}
			asNotepadSaves := "\ufeff" + strings.ReplaceAll(string(pem.EncodeToMemory(certificate)), "\n", "\r\n")
			require.NoError(t, os.WriteFile(s.Certificate, []byte(asNotepadSaves), 0o600))
			require.NoError(t, os.WriteFile(s.Key, key, 0o600))
			return s
		}
		refusal := func(s setup) error {
			_, err := Make(s, "", machineAt("10.0.0.7"))
			return err
		}
		named, wild := files("*.a.test", "a.test"), files("*.a.test")
		plan, err := Make(named, "", machineAt("10.0.0.7"))
		require.NoError(t, err)
		assert.Equal(t, "https://a.test", plan.Address(443).Origin)
		assert.ErrorContains(t, refusal(wild), "--origin")
		wild.Origin = "https://chat.a.test"
		assert.NoError(t, refusal(wild))
		wild.Origin = "https://b.test"
		assert.ErrorContains(t, refusal(wild), "not for b.test")
		assert.ErrorContains(t, refusal(setup{Certificate: named.Certificate, Key: wild.Key}), "does not match")
		time.Sleep(selfSignedLife)
		assert.ErrorContains(t, refusal(named), "expired")
	})
}

func TestOnlyANearbyDeclaredProxyNamesTheClient(t *testing.T) {
	for _, each := range []struct {
		proxy      bool
		peer, want string
	}{{false, "127.0.0.1", "127.0.0.1"}, {true, "127.0.0.1", "203.0.113.9"}, {true, "172.17.0.2", "203.0.113.9"}, {true, "198.51.100.7", "198.51.100.7"}} {
		r := &http.Request{RemoteAddr: each.peer + ":1", Header: http.Header{"X-Forwarded-For": {"192.0.2.1", "192.0.2.2, 203.0.113.9"}}}
		assert.Equal(t, each.want, (&Plan{Setup: setup{Proxy: each.proxy}}).ClientAddress(r))
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("8080", "https://例え.test:443/", true)
	f.Add("[::ffff:127.0.0.1]:0", "", false)
	f.Add("0", "https://\xff", true)
	f.Add(":1", "https://[::1]:8443", true)
	f.Fuzz(func(t *testing.T, listen, origin string, proxy bool) {
		clean, bound, err := Check(setup{Listen: listen, Origin: origin, Proxy: proxy})
		if err != nil {
			return
		}
		assert.True(t, proxy || bound.Addr().IsLoopback())
		again, _, err := Check(clean)
		require.NoError(t, err)
		assert.Equal(t, clean, again)
	})
}
