package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"parley/internal/fault"
)

var errCutShort = fault.New(fault.Disconnected, "The file did not arrive from Parley's runtime, and nothing was saved. Try again.")

// Fetch opens the file at an address under /files. Reading it fails unless all of it arrives.
func (c *Client) Fetch(address string) (io.ReadCloser, error) {
	body, err := c.exchange(http.MethodGet, address, nil)
	return &whole{ReadCloser: body}, err
}

// Save leaves what is at path alone unless the whole file arrives.
func (c *Client) Save(address, path string) error {
	// Making a backup can take a minute, so a path that cannot work is refused first.
	database, _ := os.Stat(c.options.Paths.Database())
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return notSaved(fmt.Errorf("%s is a folder or a device", path))
	} else if os.SameFile(info, database) {
		return notSaved(fmt.Errorf("%s is Parley's own database", path))
	} else if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return notSaved(err)
	}
	file, err := c.Fetch(address)
	if err != nil {
		return err
	}
	defer file.Close()
	source := &whole{ReadCloser: file}
	if err = atomic.WriteFile(path, source); source.failure != nil {
		return source.failure
	} else if err != nil {
		return notSaved(err)
	}
	return nil
}

func notSaved(err error) error {
	return fault.New(fault.NotSaved, "The file could not be saved (%v). Choose another place, and try again.", err).With("detail", err.Error()).Because(err)
}

type whole struct {
	io.ReadCloser
	failure error
}

func (w *whole) Read(into []byte) (int, error) {
	n, err := w.ReadCloser.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errCutShort.Because(err)
		w.failure = err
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
