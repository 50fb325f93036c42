package builtin

import (
	"errors"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"parley/internal/tool"
)

func TestDialOpensAPrivateHostOnlyOnceApproved(t *testing.T) {
	passed := errors.New("it would have been dialled")
	kit := Kit{
		Settings: func() tool.Settings { return tool.Settings{AllowedHosts: []string{"nas.example", "169.254.169.254"}} },
		Proxy:    func(*url.URL) (*url.URL, error) { return nil, passed },
	}
	dial := func(host string, approved bool) error {
		_, err := kit.Dial(t.Context(), host, "80", approved)
		return err
	}
	for _, host := range []string{"localhost", "10.0.0.1", "::1", "nas.example"} {
		assert.ErrorAs(t, dial(host, false), new(privateError), host)
		assert.ErrorIs(t, dial(host, true), passed, host)
	}
	assert.ErrorIs(t, dial("example.com", false), passed)
	assert.ErrorIs(t, dial("169.254.169.254", true), ErrOffLimits)
	assert.ErrorIs(t, withinLimits("tcp", "[fd00:ec2::254]:80", nil), ErrOffLimits, "whatever name led there")
}
