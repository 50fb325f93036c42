package ollama

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"parley/internal/provider"
)

type pullStatus struct {
	Status, Digest, Error string
	Total, Completed      int64
}

// Pull has the Ollama at address download a model, and reports the bytes of
// all its files together. Ollama resumes a download that was cut short.
func Pull(ctx context.Context, client *http.Client, address, model string, progress func(completed, total int64)) error {
	target, err := provider.APIURL(provider.Compatible, address, "../api/pull")
	if err != nil {
		return err
	}
	body, err := json.Marshal(map[string]string{"model": model})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return failed(err.Error()).Because(err)
	}
	defer func() { _ = response.Body.Close() }()

	files := map[string]pullStatus{}
	var completed, total int64
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		var status pullStatus
		switch {
		case json.Unmarshal(lines.Bytes(), &status) != nil:
		case status.Error != "":
			return failed(status.Error)
		case status.Status == "success":
			return nil
		case status.Digest != "":
			completed += status.Completed - files[status.Digest].Completed
			total += status.Total - files[status.Digest].Total
			files[status.Digest] = status
			progress(completed, total)
		}
	}
	if response.StatusCode != http.StatusOK {
		return failed(target + " answered " + response.Status)
	}
	return failed("the download was cut off").Because(lines.Err())
}
