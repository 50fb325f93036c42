package protocol

import (
	"parley/internal/fault"
	"parley/internal/paths"
)

// FaultErrorCode is the code of every JSON-RPC error whose data is a fault.Error.
const FaultErrorCode = 1

// Ready is the one line that a runtime prints, when it listens or has failed to start.
type Ready struct {
	// Link signs a browser in, when the runtime was asked to serve one.
	Link  string       `json:"link,omitempty"`
	Error *fault.Error `json:"error,omitempty"`
}

// Hello is the first thing that a client asks for. Its form, and that of
// QuitRequest, never changes, so that any two versions can exchange them.
type Hello struct {
	Version string `json:"version"`
	PID     int    `json:"pid"`
	// FirstRun is true until a provider has been connected.
	FirstRun bool `json:"firstRun"`
}

// QuitRequest ends the runtime.
type QuitRequest struct {
	// IfIdle refuses while there is work or another client.
	IfIdle bool `json:"ifIdle,omitempty"`
}

// About describes the installation.
type About struct {
	Version string      `json:"version"`
	Paths   paths.Paths `json:"paths"`
}

// Check is one finding of the doctor.
type Check struct {
	Name   string     `json:"name"`
	OK     bool       `json:"ok"`
	Detail string     `json:"detail"`
	Code   fault.Code `json:"code,omitempty"`
}

// Diagnosis is all that the doctor finds.
type Diagnosis struct {
	Checks []Check `json:"checks"`
	// Report is text that holds no message, name, path, address or key.
	Report string `json:"report"`
}

// NewCheck passes with detail, or fails with err.
func NewCheck(name, detail string, err error) Check {
	if err != nil {
		return Check{Name: name, Detail: err.Error(), Code: fault.From(err).Code}
	}
	return Check{Name: name, OK: true, Detail: detail}
}

// Screen is a place in the window.
type Screen string

// The screens that the window can be asked to show.
const (
	NewScreen      Screen = "new"
	AgentsScreen   Screen = "agents"
	InboxScreen    Screen = "inbox"
	SettingsScreen Screen = "settings"
)

// Destination is what a raised window shows. Its zero value changes nothing.
type Destination struct {
	Screen       Screen `json:"screen,omitempty"`
	Conversation string `json:"conversation,omitempty"`
	// Project is where a new conversation will work.
	Project string `json:"project,omitempty"`
}
