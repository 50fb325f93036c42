package server

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"syscall"
	"time"

	"parley/internal/fault"
	"parley/internal/protocol"
	"parley/internal/server/site"
)

// replanEvery is how soon a renewed certificate, or this machine's new address, is taken up.
const replanEvery = time.Minute

// web is one address at which browsers are served.
type web struct {
	*Server
	http *http.Server
	// bound has the port that was given in place of 0.
	bound    netip.AddrPort
	listener net.Listener
	// open ends when it closes, and with it every request and WebSocket.
	open context.Context
	end  context.CancelFunc
	// shortcut is set on the one that development and tests use.
	shortcut *shortcut

	planMu  sync.Mutex
	planned *site.Plan
	madeAt  time.Time
}

func (s *Server) newWeb(plan *site.Plan) *web {
	w := &web{Server: s, bound: plan.Listen, planned: plan, madeAt: time.Now()}
	w.open, w.end = context.WithCancel(context.Background())
	w.http = &http.Server{
		Handler:           w.guard(w.routes()),
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaders,
		HTTP2:             &http.HTTP2Config{SendPingTimeout: stallTimeout, WriteByteTimeout: stallTimeout},
		BaseContext:       func(net.Listener) context.Context { return w.open },
		// Anyone can make it complain, and each browser that meets a self-signed certificate does.
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	if !plan.Setup.Proxy {
		w.http.ConnState = new(crowd).count
	}
	return w
}

func (s *Server) makePlan(setup protocol.ServingSetup) (*site.Plan, error) {
	var machine site.Machine
	if setup.SelfSigned || setup.Certificate != "" {
		machine = site.ThisMachine()
	}
	return site.Make(setup, s.backend.Paths.SelfSigned(), machine)
}

// plan returns the last one that worked, so that a renewal that is half done breaks nothing.
func (w *web) plan() *site.Plan {
	w.planMu.Lock()
	defer w.planMu.Unlock()
	if w.planned.Certificate != nil && time.Since(w.madeAt) > replanEvery {
		w.madeAt = time.Now()
		if next, err := w.makePlan(w.planned.Setup); err != nil {
			slog.Warn("read the certificate again", "error", err)
		} else {
			w.planned = next
		}
	}
	return w.planned
}

func (w *web) address() protocol.Address { return w.plan().Address(w.bound.Port()) }

func (w *web) listen() (err error) {
	network := "tcp"
	if w.bound.Addr().Is4() {
		network = "tcp4" // or else 0.0.0.0 would take IPv6 too, past a firewall that was set up for IPv4
	}
	listener, err := new(net.ListenConfig).Listen(w.open, network, w.bound.String())
	if err != nil {
		return cannotListen(w.bound.String(), err)
	}
	if w.bound.Port() == 0 {
		w.bound = netip.AddrPortFrom(w.bound.Addr(), listener.Addr().(*net.TCPAddr).AddrPort().Port())
	}
	if w.listener = listener; w.plan().Certificate != nil {
		listener = tls.NewListener(listener, &tls.Config{
			NextProtos:     []string{"h2", "http/1.1"},
			GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return w.plan().Certificate, nil },
		})
	}
	w.serving.Go(func() { _ = w.http.Serve(listener) }) // until the listener closes
	return nil
}

// windowsAddressInUse is WSAEADDRINUSE.
const windowsAddressInUse = syscall.Errno(10048)

func cannotListen(address string, err error) error {
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return fault.New(fault.PortBusy, "Another program already listens on %s. End it, or choose another port.", address).With("address", address).Because(err)
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return fault.New(fault.CannotListen, "Parley cannot listen on %s (%v). Choose one of this computer's addresses, and a port above 1023.", address, err).
		With("address", address).With("detail", err.Error()).Because(err)
}

// stopListening leaves the WebSockets open.
func (w *web) stopListening() {
	if w != nil {
		_ = w.listener.Close()
		_ = w.http.Close()
	}
}

func (w *web) close() {
	if w != nil {
		w.stopListening()
		w.end()
	}
}
