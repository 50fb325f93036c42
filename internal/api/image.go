package api

import (
	"context"
	"encoding/base64"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"parley/internal/fault"
	"parley/internal/protocol"
)

const (
	maxImage     = 10 << 20
	imageTimeout = 30 * time.Second
)

// FetchImage returns a picture from the web as a data: URL. The page may load
// nothing remote, so this is how it shows one that the user has clicked.
func (s System) FetchImage(ctx context.Context, link protocol.Link) (string, error) {
	address, err := url.Parse(link.URL)
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") {
		return "", fault.New(fault.BadLink, "Only http and https pictures can be loaded.")
	}
	failed := fault.New(fault.BadImage, "%s sent no picture of at most 10 MB. Open the link in a browser instead.", address.Host).
		With("host", address.Host)
	ctx, cancel := context.WithTimeout(ctx, imageTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return "", failed.Because(err)
	}
	client := s.backend.Providers.HTTP()
	if s.admin() != nil {
		client = &http.Client{Transport: s.backend.Tools.BuiltIn.For(s.account()).Guarded()}
	}
	response, err := client.Do(request)
	if err != nil {
		return "", failed.Because(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxImage))
	kind := http.DetectContentType(data)
	if strings.HasPrefix(response.Header.Get("Content-Type"), "image/svg+xml") {
		kind = "image/svg+xml" // harmless in an img element, where it can neither run nor fetch
	}
	if err != nil || response.StatusCode != http.StatusOK || !strings.HasPrefix(kind, "image/") {
		return "", failed.Because(err)
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data), nil
}
