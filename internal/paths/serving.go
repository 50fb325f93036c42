package paths

import "path/filepath"

// SignIns holds the hashes of passwords, sign-ins and one-time links. A restore leaves it alone.
func (p Paths) SignIns() string { return filepath.Join(p.Data, "sign-ins.json") }

// Serving holds the switch for serving, and its set-up.
func (p Paths) Serving() string { return filepath.Join(p.Config, "serving.json") }

// SelfSigned holds the certificate that Parley made, and its key.
func (p Paths) SelfSigned() string { return filepath.Join(p.Config, "self-signed.pem") }
