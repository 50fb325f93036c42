package protocol

import "parley/internal/fault"

// Reach says who can get to Parley with a browser.
type Reach string

// The reaches.
const (
	NotServed   Reach = "off"
	ThisMachine Reach = "loopback"
	Network     Reach = "network"
)

// Address is where browsers find Parley.
type Address struct {
	Reach Reach `json:"reach"`
	// Origin is the scheme, host and port that links begin with. It is empty while nothing is served.
	Origin string `json:"origin"`
}

// DefaultListen is where Parley listens unless it is told otherwise.
const DefaultListen = "127.0.0.1:7275"

// ServingSetup says how to serve. Its zero value is plain HTTP on loopback.
type ServingSetup struct {
	// Listen is an IP address and a port, or only a port on loopback.
	Listen string `json:"listen,omitempty"`
	// Certificate and Key are the paths of PEM files.
	Certificate string `json:"certificate,omitempty"`
	Key         string `json:"key,omitempty"`
	// SelfSigned has Parley make and keep a certificate of its own.
	SelfSigned bool `json:"selfSigned,omitempty"`
	// Proxy declares that browsers come through a reverse proxy at Origin.
	Proxy bool `json:"proxy,omitempty"`
	// Origin is the https address that people open. Without a proxy, Parley can work it out.
	Origin string `json:"origin,omitempty"`
}

// ServingStatus is how serving is set up, and how that went.
type ServingStatus struct {
	On    bool         `json:"on"`
	Setup ServingSetup `json:"setup"`
	// ByCommand is set while `parley serve` decides, in place of the switch.
	ByCommand bool    `json:"byCommand"`
	Address   Address `json:"address"`
	// Listening is the address and port that are bound.
	Listening string `json:"listening"`
	// Fingerprint is the SHA-256 of a self-signed certificate.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Fault says why nothing is served although the switch is on.
	Fault *fault.Error `json:"fault,omitempty"`
}
