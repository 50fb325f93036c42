package builtin

import (
	"context"
	"crypto/rand"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	netmail "net/mail"
	"slices"
	"strings"
	"unicode"

	"github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"

	"parley/internal/tool"
)

//go:embed send_email.md
var mailDescription string

const mailSchema = `{"type":"object","properties":{
"to":{"type":"array","items":{"type":"string"},"minItems":1,"maxItems":50,"description":"One recipient each, as name@example.com or Name <name@example.com>."},
"cc":{"type":"array","items":{"type":"string"},"maxItems":50},
"bcc":{"type":"array","items":{"type":"string"},"maxItems":50},
"subject":{"type":"string","maxLength":500,"description":"One line."},
"body":{"type":"string","description":"Plain text, not Markdown or HTML."}
},"required":["to","subject","body"],"additionalProperties":false}`

type letter struct {
	To      []string `json:"to"`
	Cc      []string `json:"cc"`
	Bcc     []string `json:"bcc"`
	Subject string   `json:"subject"`
	Body    string   `json:"body"`
}

func (k Kit) sendEmail(ctx context.Context, draft letter) (tool.Result, error) {
	account := k.Settings().Mail
	message, err := draft.compose(account)
	if err == nil {
		err = k.withMailServer(ctx, account, func(client *mail.Client, session *smtp.Client) error {
			return client.SendWithSMTPClient(session, message)
		})
	}
	switch failure, _ := errors.AsType[*mail.SendError](err); {
	case message != nil && message.IsDelivered(): // What fails after that is only the farewell.
		return tool.Result{Text: "The mail server accepted the e-mail for " + strings.Join(slices.Concat(draft.To, draft.Cc, draft.Bcc), ", ") + "."}, nil
	case failure != nil && failure.Reason == mail.ErrSMTPDataClose && failure.ErrorCode() < 400:
		return tool.Result{}, errors.New("The outcome is unknown: the connection ended before the mail server confirmed the e-mail, so it may have been sent. " +
			"Do not send it again unless the user has checked that it did not arrive.")
	}
	return tool.Result{}, fmt.Errorf("The e-mail was not sent to anyone: %w", err)
}

func (l letter) compose(account tool.Mail) (*mail.Msg, error) {
	if err := checkMail(account); err != nil {
		return nil, err
	}
	if strings.ContainsFunc(l.Subject, unicode.IsControl) {
		return nil, errors.New("the subject must be one line, without control characters")
	}
	from, err := sender(account)
	if err != nil {
		return nil, err
	}
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	message.FromMailAddress(from)
	for header, entries := range map[mail.AddrHeader][]string{mail.HeaderTo: l.To, mail.HeaderCc: l.Cc, mail.HeaderBcc: l.Bcc} {
		recipients := make([]*netmail.Address, len(entries))
		for i, entry := range entries {
			if recipients[i], err = parseMailbox(entry); err != nil {
				return nil, err
			}
		}
		if len(recipients) > 0 {
			message.SetAddrHeaderFromMailAddress(header, recipients...)
		}
	}
	// The library's own id would name this machine.
	message.SetMessageIDWithValue(rand.Text() + from.Address[strings.LastIndexByte(from.Address, '@'):])
	message.Subject(literal(l.Subject))
	message.SetBodyString(mail.TypeTextPlain, l.Body)
	return message, nil
}

func parseMailbox(entry string) (*netmail.Address, error) {
	address, err := netmail.ParseAddress(entry)
	// An encoded word would reach the reader as something other than what was approved.
	if err != nil || strings.ContainsFunc(entry, unicode.IsControl) || strings.Contains(entry, "=?") {
		return nil, fmt.Errorf("%q is not one e-mail address; write name@example.com or \"Name\" <name@example.com>", entry)
	}
	return address, nil
}

// literal encodes a subject that looks encoded already, so that it is read as it was written.
func literal(subject string) string {
	if !strings.Contains(subject, "=?") {
		return subject
	}
	var words []string
	// Eleven characters always fit the 75 bytes of an encoded word.
	for part := range slices.Chunk([]rune(subject), 11) {
		words = append(words, "=?UTF-8?B?"+base64.StdEncoding.EncodeToString([]byte(string(part)))+"?=")
	}
	return strings.Join(words, " ")
}
