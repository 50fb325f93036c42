package client

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"

	"parley/internal/paths"
	"parley/internal/protocol"
)

// Files passes requests under /files on to the runtime.
func (c *Client) Files() http.Handler {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "runtime"})
	proxy.Transport = c.fileTransport()
	return proxy
}

func (c *Client) fileTransport() *http.Transport {
	return &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			socket, err := c.options.Paths.Socket()
			if err != nil {
				return nil, err
			}
			return new(net.Dialer).DialContext(ctx, "unix", paths.FileSocket(socket))
		},
	}
}

// Upload is a file to attach.
type Upload struct {
	protocol.OfferedFile
	// Open is called at most once.
	Open func() (io.ReadCloser, error)
}

// FromPaths returns files of this machine as uploads.
func FromPaths(names []string) []Upload {
	uploads := make([]Upload, len(names))
	for i, path := range names {
		uploads[i] = Upload{protocol.OfferedFile{Name: filepath.Base(path), Size: -1}, func() (io.ReadCloser, error) { return os.Open(path) }}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			uploads[i].Size = int(info.Size())
		}
	}
	return uploads
}

// Attach puts files in a conversation's composer, and returns their chips as they were
// offered, once the runtime has the bytes. A file that fails says so in its chip.
func (c *Client) Attach(conversation string, uploads []Upload) ([]protocol.Chip, error) {
	if len(uploads) == 0 {
		return nil, nil
	}
	offer := protocol.Attach{Conversation: conversation}
	for _, upload := range uploads {
		offer.Files = append(offer.Files, upload.OfferedFile)
	}
	chips, err := c.Attachments.Offer(offer)
	for i := 0; err == nil && i < len(chips); i++ {
		if chips[i].State == protocol.ChipReceiving {
			c.upload(chips[i].Attachment.ID, uploads[i])
		}
	}
	return chips, err
}

// upload sends nothing for a file that will not open, which the runtime then refuses as unreadable.
func (c *Client) upload(id string, upload Upload) {
	body, err := upload.Open()
	if err != nil {
		body = http.NoBody
	}
	request := &http.Request{Method: http.MethodPut, URL: &url.URL{Scheme: "http", Host: "runtime", Path: "/files/attachments/" + id}, Header: http.Header{}, Body: body}
	if response, err := c.fileTransport().RoundTrip(request); err == nil {
		_ = response.Body.Close()
	}
}
