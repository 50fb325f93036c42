package acp

import (
	"cmp"
	"errors"
	"os/exec"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"parley/internal/engine/acp/rpc"
	"parley/internal/fault"
)

const maxExcerpt = 2000

// Reasons for a session's end.
var (
	errDied    = errors.New("the agent ended")
	errSilent  = errors.New("the agent does not answer")
	errFlooded = errors.New("the agent sent too much")
)

var explanations = map[fault.Code]string{
	fault.AgentMissing: "could not be started. Install it, or correct its command.",
	fault.AgentSignIn:  "needs you to sign in. Do that, then send the message again.",
	fault.AgentDied:    "ended unexpectedly. The next message starts it again.",
	fault.AgentSilent:  "stopped answering, and was ended. The next message starts it again.",
	fault.AgentGarbled: "wrote something that is not ACP, and was ended. Check its command; the next message starts it again.",
	fault.AgentFlooded: "sent more than a turn may hold (1,000,000 updates, 256 MB or 100 open requests), and was ended. The next message starts it again.",
	fault.AgentFailed:  "could not do that. Try again, or check its own settings.",
}

func (s *session) faultOf(code fault.Code, detail string) *fault.Error {
	detail = s.log.Excerpt(detail, maxExcerpt)
	message := strings.TrimSpace(s.name + " " + explanations[code] + "\n" + detail)
	return fault.New(code, "%s", message).With("name", s.name).With("detail", detail)
}

func (s *session) faultOfEnd(cause, exit error) error {
	if known, ok := errors.AsType[*fault.Error](cause); ok {
		return known
	}
	switch output := s.log.String(); {
	case errors.Is(cause, errSilent):
		return s.faultOf(fault.AgentSilent, output)
	case errors.Is(cause, errFlooded):
		return s.faultOf(fault.AgentFlooded, output)
	case errors.Is(cause, rpc.ErrGarbled):
		return s.faultOf(fault.AgentGarbled, output+cause.Error())
	default:
		status := "0"
		if failed, ok := errors.AsType[*exec.ExitError](exit); ok && failed.Exited() {
			status = strconv.Itoa(failed.ExitCode())
		} else if exit != nil {
			status = exit.Error()
		}
		died := s.faultOf(fault.AgentDied, output).With("status", status)
		died.Message = strings.Replace(died.Message, "unexpectedly", "unexpectedly (status "+status+")", 1)
		return died
	}
}

// explain turns the error of a request into a fault.
func (s *session) explain(err error) error {
	refusal, refused := errors.AsType[*rpc.Error](err)
	if errors.Is(err, rpc.ErrClosed) {
		<-s.done
		return s.fault
	} else if !refused {
		return err
	}
	data := gjson.ParseBytes(refusal.Data)
	detail := refusal.Message
	if more := cmp.Or(data.Get("details").Str, data.Get("message").Str, data.Str); !strings.Contains(detail, more) {
		detail += ": " + more
	}
	if refusal.Code == rpc.SignInNeeded {
		return s.faultOf(fault.AgentSignIn, detail)
	}
	return s.faultOf(fault.AgentFailed, detail)
}
