package share

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type stalled struct {
	http.ResponseWriter
	until chan struct{}
}

func (s stalled) Write(piece []byte) (int, error) {
	<-s.until
	return len(piece), nil
}

func TestSlowReadersHoldUpNobodyUntilThereIsNoRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all, slow, request := newReaders(), stalled{until: make(chan struct{})}, httptest.NewRequest(http.MethodGet, "/", nil)
		defer close(slow.until)
		for range allReaders / oneReader {
			one, err := all.admit(slow, request, 0, func() bool { return true })
			require.NoError(t, err)
			go func() {
				defer one.leave()
				_, _ = one.Write([]byte("a piece"))
			}()
		}
		_, err := all.admit(slow, request, 0, nil)
		assert.ErrorIs(t, err, errBusy)
	})
}

func TestClosingAPageEndsItsDownloads(t *testing.T) {
	got := httptest.NewRecorder()
	one, err := newReaders().admit(got, httptest.NewRequest(http.MethodGet, "/", nil), 0, func() bool { return got.Body.Len() == 0 })
	require.NoError(t, err)
	defer one.leave()
	_, err = one.Write(make([]byte, 3*pieceSize))
	assert.ErrorIs(t, err, errClosed)
	assert.Equal(t, pieceSize, got.Body.Len())
}
