package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// tap records the answer to one request as the server wrote it. The SDK
// decodes into maps and floats, which reorders schemas and rounds large ids.
type tap struct {
	// once forbids sending the request again.
	once bool

	mu     sync.Mutex
	result json.RawMessage
	// body is the HTTP response, where that carries the answer.
	body []byte
	// forms are the requests for one that came meanwhile, where one stream carries everything.
	forms []json.RawMessage
	// broken is set when the answer shows that the session is of no more use.
	broken bool
}

type tapKey struct{}

func withTap(ctx context.Context) (context.Context, *tap) {
	t := &tap{}
	return context.WithValue(ctx, tapKey{}, t), t
}

func tapOf(ctx context.Context) *tap {
	t, _ := ctx.Value(tapKey{}).(*tap)
	return t
}

func (t *tap) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
}

// decode reads the result into a value, which stays as it is if none was recorded.
func (t *tap) decode(into any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.result == nil {
		t.result = resultIn(t.body)
	}
	_ = json.Unmarshal(t.result, into)
}

// resultIn finds the result in a JSON body or an event stream.
func resultIn(body []byte) json.RawMessage {
	var message struct{ Result json.RawMessage }
	for _, event := range messagesIn(body) {
		if json.Unmarshal(event, &message) == nil && message.Result != nil {
			break
		}
	}
	return message.Result
}

func messagesIn(body []byte) (messages []json.RawMessage) {
	if json.Valid(body) {
		return []json.RawMessage{body}
	}
	var event []byte
	for line := range bytes.Lines(body) {
		if data, isData := bytes.CutPrefix(line, []byte("data:")); isData {
			event = append(event, data...)
		} else if len(bytes.TrimSpace(line)) == 0 {
			messages, event = append(messages, event), nil
		}
	}
	return append(messages, event)
}

// formSchema returns the schema of a form that came during the request, or nil.
func (t *tap) formSchema(params *sdk.ElicitParams) json.RawMessage {
	type request struct {
		Params struct {
			Message         string
			RequestedSchema json.RawMessage
		}
	}
	var result struct{ InputRequests map[string]request }
	t.decode(&result)
	requests := slices.Collect(maps.Values(result.InputRequests))
	t.update(func() {
		for _, message := range append(messagesIn(t.body), t.forms...) {
			var r request
			if json.Unmarshal(message, &r) == nil {
				requests = append(requests, r)
			}
		}
	})
	for _, r := range requests {
		var schema any
		if r.Params.Message == params.Message && json.Unmarshal(r.Params.RequestedSchema, &schema) == nil && reflect.DeepEqual(schema, params.RequestedSchema) {
			return r.Params.RequestedSchema
		}
	}
	return nil
}

func (t *tap) schemas() map[string]json.RawMessage {
	var listed struct {
		Tools []struct {
			Name        string
			InputSchema json.RawMessage
		}
	}
	t.decode(&listed)
	schemas := map[string]json.RawMessage{}
	for _, listing := range listed.Tools {
		if schemas[listing.Name] == nil {
			schemas[listing.Name] = listing.InputSchema
		}
	}
	return schemas
}

// tapped feeds taps from a transport that has one stream for all answers.
// Streamable HTTP cannot be wrapped: the SDK calls a private method of its connection.
type tapped struct{ sdk.Transport }

func (t tapped) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &tappedConnection{Connection: connection}, nil
}

type tappedConnection struct {
	sdk.Connection
	waiting sync.Map // from jsonrpc.ID to *tap
}

func (c *tappedConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, isRequest := message.(*jsonrpc.Request); isRequest && request.IsCall() && tapOf(ctx) != nil {
		c.waiting.Store(request.ID, tapOf(ctx))
	}
	return c.Connection.Write(ctx, message)
}

func (c *tappedConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if response, isResponse := message.(*jsonrpc.Response); isResponse {
		if waiting, found := c.waiting.LoadAndDelete(response.ID); found {
			t := waiting.(*tap)
			t.update(func() { t.result = response.Result })
		}
	} else if request, isRequest := message.(*jsonrpc.Request); isRequest && request.Method == methodElicit {
		written, _ := jsonrpc.EncodeMessage(request)
		for _, waiting := range c.waiting.Range {
			t := waiting.(*tap)
			t.update(func() { t.forms = append(t.forms, written) })
		}
	}
	return message, err
}
