package protocol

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
