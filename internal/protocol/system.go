package protocol

import "parley/internal/paths"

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
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}
