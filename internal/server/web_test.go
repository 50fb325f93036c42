package server

import (
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parley/internal/api"
	"parley/internal/paths"
	"parley/internal/protocol"
)

func TestARenewedCertificateIsTakenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(&api.Backend{Paths: paths.Paths{Config: t.TempDir()}}, nil)
		file := s.backend.Paths.SelfSigned()
		renew := func() []byte {
			plan, err := s.makePlan(protocol.ServingSetup{SelfSigned: true})
			require.NoError(t, err)
			return plan.Certificate.Leaf.Raw
		}
		first := renew()
		plan, err := s.makePlan(protocol.ServingSetup{Certificate: file, Key: file})
		require.NoError(t, err)
		w := &web{Server: s, planned: plan, madeAt: time.Now()}

		require.NoError(t, os.WriteFile(file, []byte("half written"), 0o600))
		time.Sleep(2 * replanEvery)
		assert.Equal(t, first, w.plan().Certificate.Leaf.Raw)
		second := renew()
		time.Sleep(2 * replanEvery)
		assert.Equal(t, second, w.plan().Certificate.Leaf.Raw)
	})
}
