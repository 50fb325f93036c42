package windowtest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

var (
	errPageGone     = errors.New("the window has gone")
	errPageReplaced = errors.New("the page has been replaced")

	socketPath = regexp.MustCompile(`/socket/\d+/\d+/WebPage`)
)

// callLimit is for the longest that a script may take, which is a benchmark's.
const callLimit = 3 * time.Minute

type object = map[string]any

// inspector speaks WebKit's remote inspector protocol, in which each message
// for a page travels inside one for its target.
type inspector struct {
	conn   *websocket.Conn
	target string
	lastID int
}

type message struct {
	ID     int
	Method string
	Params struct {
		TargetID    string
		NewTargetID string
		TargetInfo  struct {
			TargetID, Type string
			IsProvisional  bool
		}
		Message string
	}
	Result json.RawMessage
	Error  *struct{ Message string }
}

func inspect(address string, ended <-chan struct{}) (*Page, error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	path := listedPage(ctx, address)
	for ; path == ""; path = listedPage(ctx, address) {
		select {
		case <-ended:
			return nil, errPageGone
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
	conn, _, err := websocket.Dial(ctx, "ws://"+address+path, nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	in := &inspector{conn: conn}
	for in.target == "" {
		if _, err := in.receive(ctx); err != nil {
			return nil, err
		}
	}
	return &Page{inspector: in}, nil
}

// listedPage returns the path of the page's socket, or nothing until there is a page.
func listedPage(ctx context.Context, address string) string {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address, nil)
	if err != nil {
		return ""
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	listing, _ := io.ReadAll(response.Body)
	return string(socketPath.Find(listing))
}

func (in *inspector) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), callLimit)
	defer cancel()
	in.lastID++
	id, target := in.lastID, in.target
	inner, err := json.Marshal(object{"id": id, "method": method, "params": params})
	if err != nil {
		return err
	}
	outer := object{"id": id, "method": "Target.sendMessageToTarget", "params": object{"targetId": target, "message": string(inner)}}
	if err := wsjson.Write(ctx, in.conn, outer); err != nil {
		return fmt.Errorf("%w: %w", errPageGone, err)
	}
	for {
		reply, err := in.receive(ctx)
		switch {
		case err != nil:
			return err
		case reply.ID == id && reply.Error != nil:
			return fmt.Errorf("%s: %s", method, reply.Error.Message)
		case reply.ID == id:
			return json.Unmarshal(reply.Result, result)
		case in.target != target:
			return errPageReplaced
		}
	}
}

// receive follows the page from one web process to the next. It returns the
// page's own message or a refusal to deliver one, and otherwise an empty message.
func (in *inspector) receive(ctx context.Context) (message, error) {
	var outer, inner message
	if err := wsjson.Read(ctx, in.conn, &outer); err != nil {
		return inner, fmt.Errorf("%w: %w", errPageGone, err)
	}
	switch info := outer.Params.TargetInfo; {
	case outer.Error != nil:
		return outer, nil
	case outer.Method == "Target.targetCreated" && info.Type == "page" && !info.IsProvisional:
		in.target = info.TargetID
	case outer.Method == "Target.didCommitProvisionalTarget":
		in.target = outer.Params.NewTargetID
	case outer.Method == "Target.targetDestroyed" && outer.Params.TargetID == in.target:
		in.target = ""
	case outer.Method == "Target.dispatchMessageFromTarget":
		err := json.Unmarshal([]byte(outer.Params.Message), &inner)
		return inner, err
	}
	return inner, nil
}
