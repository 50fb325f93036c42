package client

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"

	"parley/internal/fault"
	"parley/internal/timeline"
)

// UploadExport gives the runtime a file to import, and returns the id to scan it by.
func (c *Client) UploadExport(path string) (string, error) {
	refuse := func(cause error) (string, error) {
		return "", fault.New(fault.ExportUnreadable, "%s cannot be read as a file. Check the path, and choose the export's zip, or the conversations.json in it.", path).
			With("path", path).Because(cause)
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return refuse(err)
	}
	file, err := os.Open(path)
	if err != nil {
		return refuse(err)
	}
	defer file.Close()
	// A call starts the runtime, which a file alone does not.
	if _, err := c.History.Sources(); err != nil {
		return "", err
	}
	id := timeline.NewID()
	address := &url.URL{Scheme: "http", Host: "runtime", Path: "/files/histories/" + id}
	response, err := c.fileTransport().RoundTrip(&http.Request{Method: http.MethodPut, URL: address, Header: http.Header{}, Body: io.NopCloser(file)})
	if err != nil {
		return "", fault.OfWrite(err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return id, nil
	}
	refusal := fault.BadRequest(response.Status)
	_ = json.NewDecoder(response.Body).Decode(refusal)
	return "", refusal
}
