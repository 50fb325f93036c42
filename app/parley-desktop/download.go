package main

import (
	"cmp"
	"io"
	"net/http"
	"strconv"

	"parley/internal/fault"
)

// download leaves what is at path alone unless the whole file arrives.
func download(files http.Handler, address, path string) error {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	content, sink := io.Pipe()
	served := make(chan error, 1)
	go func() {
		response := &fileResponse{header: http.Header{}, status: http.StatusOK, sink: sink}
		files.ServeHTTP(response, request)
		served <- response.failure()
		sink.CloseWithError(response.failure())
	}()
	err = writeFile(path, content)
	_ = content.Close()
	return cmp.Or(<-served, err)
}

// fileResponse passes a successful response's body to sink.
type fileResponse struct {
	header  http.Header
	status  int
	sink    io.Writer
	offered int64
	// refused is set when the sink takes no more, which is no fault of the response.
	refused bool
}

func (r *fileResponse) Header() http.Header { return r.header }

func (r *fileResponse) WriteHeader(status int) { r.status = status }

func (r *fileResponse) Write(part []byte) (int, error) {
	if r.status != http.StatusOK {
		return len(part), nil
	}
	r.offered += int64(len(part))
	n, err := r.sink.Write(part)
	r.refused = err != nil
	return n, err
}

func (r *fileResponse) failure() error {
	promised, _ := strconv.ParseInt(r.header.Get("Content-Length"), 10, 64)
	switch {
	case r.status == http.StatusNotFound:
		return fault.New(fault.NotFound, "That file is no longer in the conversation.")
	case r.status != http.StatusOK || r.offered < promised && !r.refused:
		return fault.New(fault.Disconnected, "The file did not arrive from Parley's runtime, and nothing was saved. Try again.")
	default:
		return nil
	}
}
