package client

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"parley/internal/fault"
)

var errCutShort = fault.New(fault.Disconnected, "The file did not arrive from Parley's runtime, and nothing was saved. Try again.")

// Fetch opens the file at an address under /files. Reading it fails unless all of it arrives.
func (c *Client) Fetch(address string) (io.ReadCloser, error) {
	body, err := c.exchange(http.MethodGet, address, nil)
	return whole{body}, err
}

type whole struct{ io.ReadCloser }

func (w whole) Read(into []byte) (int, error) {
	n, err := w.ReadCloser.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errCutShort.Because(err)
	}
	return n, err
}

func (c *Client) exchange(method, address string, body io.Reader) (io.ReadCloser, error) {
	// Only a client keeps the runtime from leaving.
	if err := c.Connect(); err != nil {
		return nil, err
	}
	request, err := http.NewRequest(method, "http://runtime"+address, body)
	if err != nil {
		return nil, fault.From(err)
	}
	response, err := c.fileTransport().RoundTrip(request)
	if err != nil {
		return nil, errDisconnected.Because(err)
	} else if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var explained fault.Error
	if json.NewDecoder(response.Body).Decode(&explained) != nil {
		return nil, fault.New(fault.NotFound, "That file is no longer in the conversation.")
	}
	return nil, &explained
}
