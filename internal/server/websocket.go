package server

import (
	"context"
	"net/http"

	"github.com/coder/websocket"

	"parley/internal/access/signin"
)

func (w *web) acceptSocket(out http.ResponseWriter, r *http.Request, visit signin.Visit) {
	w.converse(out, r, visit, func(s *socket) wire {
		// The guard has checked the origin, its scheme too.
		conn, err := websocket.Accept(out, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
		if err != nil {
			return nil
		}
		conn.SetReadLimit(maxRequest)
		return webSocket{conn, s}
	})
}

type webSocket struct {
	conn   *websocket.Conn
	socket *socket
}

func (w webSocket) receive() ([]byte, error) {
	_, reader, err := w.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	return w.socket.collect(reader)
}

func (w webSocket) send(message []byte) error {
	return w.conn.Write(context.Background(), websocket.MessageText, message)
}

func (w webSocket) ping(ctx context.Context) bool { return w.conn.Ping(ctx) == nil }

func (w webSocket) close() { _ = w.conn.CloseNow() }
