package browser

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"strconv"
	"time"
)

// The parts of SOCKS 5 (RFC 1928) that Chrome uses: no sign-in, and CONNECT to a host given as text.
const (
	socksVersion, socksConnect, socksName = 5, 1, 3
	socksGranted, socksRefused            = 0, 2
)

type dialFunc func(context.Context, endpoint) (net.Conn, error)

// openGate serves a SOCKS proxy on loopback until ctx ends. The browser makes every
// connection through it, so the address that is checked is the one that is dialled.
func openGate(ctx context.Context, dial dialFunc) (address string, _ error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	go func() {
		for ctx.Err() == nil {
			if conn, err := listener.Accept(); err == nil {
				go relay(ctx, conn, dial)
			} else {
				time.Sleep(50 * time.Millisecond) // out of files, for now
			}
		}
	}()
	return "socks5://" + listener.Addr().String(), nil
}

func relay(ctx context.Context, near net.Conn, dial dialFunc) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = near.Close() })
	_ = near.SetReadDeadline(time.Now().Add(10 * time.Second))
	wanted, err := greet(near)
	if err != nil {
		return
	}
	_ = near.SetReadDeadline(time.Time{})
	reply := func(code byte) { _, _ = near.Write([]byte{socksVersion, code, 0, 1, 0, 0, 0, 0, 0, 0}) }
	far, err := dial(ctx, wanted)
	if err != nil {
		reply(socksRefused)
		return
	}
	context.AfterFunc(ctx, func() { _ = far.Close() })
	reply(socksGranted)
	go func() {
		defer cancel()
		_, _ = io.Copy(far, near)
	}()
	_, _ = io.Copy(near, far)
}

func greet(conn io.ReadWriter) (_ endpoint, err error) {
	read := func(size int) []byte {
		data := make([]byte, size)
		if err == nil {
			_, err = io.ReadFull(conn, data)
		}
		return data
	}
	errOther := errors.New("not a SOCKS 5 request for a named host")
	hello := read(2)
	if read(int(hello[1])); err != nil || hello[0] != socksVersion {
		return endpoint{}, errOther
	}
	_, err = conn.Write([]byte{socksVersion, 0})
	head := read(5)
	if head[1] != socksConnect || head[3] != socksName {
		return endpoint{}, errOther
	}
	host, port := read(int(head[4])), read(2)
	return endpoint{string(host), strconv.Itoa(int(binary.BigEndian.Uint16(port)))}, err
}
