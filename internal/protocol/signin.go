package protocol

import "parley/internal/timeline"

// OneTimeLink works once, until it expires.
type OneTimeLink struct {
	URL       string        `json:"url"`
	ExpiresAt timeline.Time `json:"expiresAt"`
}

// PhoneCode is a link that signs a phone in, and its QR code as a data URL.
type PhoneCode struct {
	Link  OneTimeLink `json:"link"`
	Image string      `json:"image"`
	// Fingerprint is that of a self-signed certificate, which the phone will ask about.
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Device is a browser that is signed in.
type Device struct {
	ID string `json:"id"`
	// Browser and System are empty where they are not known.
	Browser string `json:"browser"`
	System  string `json:"system"`
	// From is the network address at which it was last seen.
	From       string        `json:"from"`
	SignedInAt timeline.Time `json:"signedInAt"`
	SeenAt     timeline.Time `json:"seenAt"`
	// Current marks the one that is asking.
	Current bool `json:"current,omitempty"`
}

// AccountSignIns says how one account gets in.
type AccountSignIns struct {
	Account     string `json:"account"`
	HasPassword bool   `json:"hasPassword"`
	// Devices has the last seen first.
	Devices []Device `json:"devices"`
}

// PasswordChange replaces the caller's password.
type PasswordChange struct {
	Current string `json:"current"`
	Next    string `json:"next"`
}
