package builtin

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"

	"parley/internal/tool"
)

const mailPatience = time.Minute

var usualPorts = map[tool.MailSecurity]int{"": 587, tool.StartTLS: 587, tool.TLS: 465, tool.Plain: 25}

// mailRoots is nil, which means the system's authorities, except in tests.
var mailRoots *x509.CertPool

func mailAccount(account tool.Mail) string {
	host, _, ok := splitHost(account.Host)
	if !ok {
		return ""
	}
	return "mail:" + host
}

// withMailServer connects once and signs in, then runs use unless it is nil.
func (k Kit) withMailServer(ctx context.Context, account tool.Mail, use func(*mail.Client, *smtp.Client) error) error {
	if err := checkMail(account); err != nil {
		return err
	}
	// The library heeds ctx only while it dials, and leaves failed connections open.
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	host, _, _ := splitHost(account.Host)
	secure := &tls.Config{ServerName: host, RootCAs: mailRoots, MinVersion: tls.VersionTLS12}
	dial := func(dialCtx context.Context, network, address string) (conn net.Conn, err error) {
		dialer := &net.Dialer{Timeout: dialPatience}
		if account.Security == tool.TLS {
			conn, err = (&tls.Dialer{NetDialer: dialer, Config: secure}).DialContext(dialCtx, network, address)
		} else {
			conn, err = dialer.DialContext(dialCtx, network, address)
		}
		if err == nil {
			context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
	policy := mail.TLSMandatory
	if account.Security == tool.TLS || account.Security == tool.Plain {
		policy = mail.NoTLS // This is about STARTTLS only.
	}
	options := []mail.Option{
		mail.WithPort(cmp.Or(account.Port, usualPorts[account.Security])), mail.WithTimeout(mailPatience),
		mail.WithTLSPolicy(policy), mail.WithTLSConfig(secure), mail.WithDialContextFunc(dial),
		mail.WithHELO("[127.0.0.1]"), // The default would put this machine's name in every e-mail.
	}
	if user := strings.TrimSpace(account.User); user != "" {
		password, err := k.Keys.Get(ctx, mailAccount(account))
		if err != nil {
			return fmt.Errorf("no password for %s could be read; enter it in Settings → Tools", host)
		}
		options = append(options, mail.WithSMTPAuthCustom(&signIn{user: user, password: password}))
	}
	client, err := mail.NewClient(host, options...)
	if err != nil {
		return fmt.Errorf("set up the mail client: %w", err)
	}
	session, err := client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return fmt.Errorf("signing in to %s failed (%w); check the port, security, user and password in Settings → Tools", host, cmp.Or(ctx.Err(), err))
	}
	defer func() { _ = client.CloseWithSMTPClient(session) }()
	if use == nil {
		return nil
	}
	return use(client, session)
}

// signIn picks a way that the server offers. The library's own choice would
// take a connection that it did not dial for an unencrypted one.
type signIn struct {
	smtp.Auth
	user, password string
}

func (s *signIn) Start(server *smtp.ServerInfo) (string, []byte, error) {
	// The connection is encrypted or on loopback, as checkMail and the TLS policy have seen to.
	const trusted = true
	switch {
	case slices.Contains(server.Auth, "PLAIN"):
		s.Auth = smtp.PlainAuth("", s.user, s.password, server.Name, trusted)
	case slices.Contains(server.Auth, "LOGIN"):
		s.Auth = smtp.LoginAuth(s.user, s.password, server.Name, trusted)
	case slices.Contains(server.Auth, "CRAM-MD5"):
		s.Auth = smtp.CRAMMD5Auth(s.user, s.password)
	default:
		return "", nil, errors.New("the server offers no sign-in by password")
	}
	return s.Auth.Start(server)
}
