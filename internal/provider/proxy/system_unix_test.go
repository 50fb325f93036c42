//go:build !windows

package proxy

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/net/http/httpproxy"
)

const scutil = `<dictionary> {
  ExceptionsList : <array> {
    0 : *.local
    1 : 10.1/16
  }
  HTTPEnable : 0
  HTTPPort : 1
  HTTPProxy : off.test
  HTTPSEnable : 1
  HTTPSPort : 2
  HTTPSProxy : secure.test
  SOCKSEnable : 1
  SOCKSPort : 3
  SOCKSProxy : socks.test
}`

const gsettings = `org.gnome.system.proxy ignore-hosts ['*.local', '10.1.0.0/16']
org.gnome.system.proxy mode 'manual'
org.gnome.system.proxy.http host ''
org.gnome.system.proxy.http port 8080
org.gnome.system.proxy.https host 'secure.test'
org.gnome.system.proxy.https port 2
org.gnome.system.proxy.socks host 'socks.test'
org.gnome.system.proxy.socks port 3`

func TestDesktopSettings(t *testing.T) {
	for _, settings := range []httpproxy.Config{parseScutil(scutil), parseGSettings(gsettings)} {
		for address, want := range map[string]string{
			"https://api.test": "http://secure.test:2", "http://api.test": "socks5://socks.test:3", "https://box.local": "", "http://10.1.2.3": "",
		} {
			assert.Equal(t, want, chosen(t, settings.ProxyFunc(), address))
		}
	}
	assert.Zero(t, parseGSettings(strings.Replace(gsettings, "manual", "none", 1)))
}

func FuzzDesktopSettings(f *testing.F) {
	f.Add(scutil)
	f.Add(gsettings)
	f.Fuzz(func(_ *testing.T, printed string) {
		for _, settings := range []httpproxy.Config{parseScutil(printed), parseGSettings(printed)} {
			settings.ProxyFunc()
		}
	})
}
