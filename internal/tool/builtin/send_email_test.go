package builtin

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"io"
	"log"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"parley/internal/tool"
)

type delivery struct {
	recipients []string
	data       []byte
}

type mailSession struct {
	conn       *smtp.Conn
	inbox      chan delivery
	afterData  func(*smtp.Conn) error
	signedIn   bool
	recipients []string
}

func (s *mailSession) AuthMechanisms() []string { return []string{sasl.Plain} }
func (s *mailSession) Reset()                   { s.recipients = nil }
func (s *mailSession) Logout() error            { return nil }

func (s *mailSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if s.signedIn = user == "me" && password == "pass word"; !s.signedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *mailSession) Mail(string, *smtp.MailOptions) error {
	if !s.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *mailSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "nobody@") {
		return errors.New("no such user")
	}
	s.recipients = append(s.recipients, to)
	return nil
}

func (s *mailSession) Data(r io.Reader) error {
	data, err := io.ReadAll(r)
	s.inbox <- delivery{s.recipients, data}
	if s.afterData != nil {
		return s.afterData(s.conn)
	}
	return err
}

func mailServer(t *testing.T, security tool.MailSecurity, afterData func(*smtp.Conn) error) (Kit, *tool.Settings, chan delivery) {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	mailRoots = x509.NewCertPool()
	mailRoots.AddCert(certified.Certificate())
	inbox := make(chan delivery, 8)
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &mailSession{conn: conn, inbox: inbox, afterData: afterData}, nil
	}))
	server.ErrorLog = log.New(io.Discard, "", 0)
	if server.AllowInsecureAuth = security == tool.Plain; security != tool.Plain {
		server.TLSConfig = &tls.Config{Certificates: certified.TLS.Certificates}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	if security == tool.TLS {
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _, mailRoots = listener.Close(), nil })
	settings := &tool.Settings{Mail: tool.Mail{
		Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port, Security: security, User: "me", From: "王小明 <me@example.com>",
	}}
	kit := newKit(t, settings)
	must(t, kit.SetSecret(t.Context(), tool.SendEmail, "pass word"))
	return kit, settings, inbox
}

var note = letter{To: []string{"a@example.com"}, Subject: "Hi", Body: "Hello"}

func TestEmailArrivesAsWritten(t *testing.T) {
	for security, subject := range map[tool.MailSecurity]string{
		tool.StartTLS: strings.Repeat("會議通知", 20), tool.TLS: "=?utf-8?q?something_else?=", tool.Plain: "Hi",
	} {
		kit, _, inbox := mailServer(t, security, nil)
		must(t, kit.Test(t.Context(), tool.SendEmail))
		_, err := run(t, kit, tool.SendEmail, letter{
			To: []string{"陳美玲 <a@example.com>"}, Cc: []string{"b@example.com"}, Bcc: []string{"hidden@example.com"}, Subject: subject, Body: "你好\n.\nend",
		})
		must(t, err)
		got := <-inbox
		message, err := mail.ReadMessage(bytes.NewReader(got.data))
		must(t, err)
		gotSubject, _ := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
		to, err := message.Header.AddressList("To")
		must(t, err)
		body, _ := io.ReadAll(quotedprintable.NewReader(message.Body))
		if gotSubject != subject || to[0].Name != "陳美玲" || strings.TrimSpace(string(body)) != "你好\r\n.\r\nend" ||
			len(got.recipients) != 3 || bytes.Contains(got.data, []byte("hidden@")) || len(inbox) > 0 {
			t.Errorf("%s: to %v\n%s", security, got.recipients, got.data)
		}
	}
}

func TestBadEmailGoesToNobody(t *testing.T) {
	kit, _, inbox := mailServer(t, tool.StartTLS, nil)
	for _, bad := range []letter{
		{To: note.To, Subject: "Hi\r\nBcc: x@example.com"},
		{To: []string{"a@example.com\r\nBcc: x@example.com"}},
		{To: []string{"a@example.com, b@example.com"}},
		{To: note.To, Cc: []string{"nobody@example.com"}},
	} {
		_, err := run(t, kit, tool.SendEmail, bad)
		wantError(t, err, "not sent")
	}
	if len(inbox) > 0 {
		t.Error("an e-mail arrived")
	}
}

func TestSignInNeedsThePasswordAndATrustedServer(t *testing.T) {
	kit, _, _ := mailServer(t, tool.StartTLS, nil)
	must(t, kit.SetSecret(t.Context(), tool.SendEmail, "wrong"))
	wantError(t, kit.Test(t.Context(), tool.SendEmail), "535")
	mailRoots = x509.NewCertPool()
	wantError(t, kit.Test(t.Context(), tool.SendEmail), "certificate")

	kit, settings, _ := mailServer(t, tool.Plain, nil)
	settings.Mail.Security = tool.StartTLS
	wantError(t, kit.Test(t.Context(), tool.SendEmail), "STARTTLS")
}

func TestOutcomeAfterTheLastLine(t *testing.T) {
	for want, afterData := range map[string]func(*smtp.Conn) error{
		"outcome is unknown": func(conn *smtp.Conn) error { return conn.Conn().Close() },
		"not sent":           func(*smtp.Conn) error { return errors.New("spam") },
	} {
		kit, _, inbox := mailServer(t, tool.Plain, afterData)
		_, err := run(t, kit, tool.SendEmail, note)
		if wantError(t, err, want); len(inbox) != 1 {
			t.Errorf("%d attempts", len(inbox))
		}
	}
}

func TestStopEndsAWaitForTheMailServer(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	kit, _, _ := mailServer(t, tool.StartTLS, func(*smtp.Conn) error {
		stop()
		<-t.Context().Done()
		return nil
	})
	send, _ := kit.Tool(tool.SendEmail)
	raw, _ := json.Marshal(note)
	_, err := send.Run(ctx, raw)
	wantError(t, err, "outcome is unknown")
}
