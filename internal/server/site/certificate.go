package site

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"
	"golang.org/x/net/idna"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/fault"
)

const (
	day            = 24 * time.Hour
	selfSignedLife = 397 * day
	renewWithin    = 7 * day
	maxPEM         = 1 << 20
	maxNames       = 64
)

// BadCertificate is the error for one that cannot be used.
func BadCertificate(detail string) error {
	return fault.New(fault.BadCertificate, "The certificate cannot be used: %s. Give a current certificate and its key as PEM files, or use a self-signed one.", detail).
		With("detail", detail)
}

func (p *Plan) loadCertificate() error {
	pair, err := loadPair(p.Setup.Certificate, p.Setup.Key)
	if err != nil {
		return BadCertificate(strings.TrimPrefix(err.Error(), "tls: "))
	}
	p.Certificate = pair
	leaf := pair.Leaf
	if time.Now().After(leaf.NotAfter) {
		return BadCertificate("it expired on " + leaf.NotAfter.Format(time.DateOnly))
	} else if p.Setup.Proxy {
		return nil // only the proxy sees it
	}
	named := slices.IndexFunc(leaf.DNSNames, func(name string) bool { return !strings.Contains(name, "*") })
	switch covered := leaf.VerifyHostname(p.host) == nil; {
	case !covered && p.Setup.Origin != "":
		return BadCertificate("it is not for " + p.host)
	case covered:
	case named >= 0:
		p.host = strings.ToLower(leaf.DNSNames[named])
	case len(leaf.IPAddresses) > 0:
		p.host = leaf.IPAddresses[0].String()
	default:
		return BadCertificate("it names no single host, so the public address (--origin) is needed too")
	}
	return nil
}

func loadPair(certificatePath, keyPath string) (*tls.Certificate, error) {
	certificate, err := readPEM(certificatePath)
	if err != nil {
		return nil, err
	}
	key, err := readPEM(keyPath)
	if err != nil {
		return nil, err
	} else if bytes.Contains(key, []byte("ENCRYPTED PRIVATE KEY")) || bytes.Contains(key, []byte("4,ENCRYPTED")) {
		return nil, fmt.Errorf("%s is protected by a passphrase", keyPath)
	}
	pair, err := tls.X509KeyPair(certificate, key)
	return &pair, err
}

func readPEM(path string) ([]byte, error) {
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxPEM) {
		return nil, fmt.Errorf("%s is not a PEM file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
}

// keptCertificate stays the same while it serves for host, since a new one has every phone warn again.
func keptCertificate(path, host string, machine Machine) (*tls.Certificate, error) {
	names := []string{host, "localhost", "127.0.0.1", "::1"}
	if name, err := idna.Lookup.ToASCII(machine.Name); err == nil && name != "" {
		names = append(names, name, strings.TrimSuffix(name, ".local")+".local")
	}
	for _, address := range machine.Addresses {
		names = append(names, address.String())
	}
	if kept, err := loadPair(path, path); err == nil {
		if kept.Leaf.VerifyHostname(host) == nil && time.Until(kept.Leaf.NotAfter) > renewWithin {
			return kept, nil
		}
		// A laptop comes back to the networks that it has been on.
		for _, ip := range kept.Leaf.IPAddresses {
			names = append(names, ip.String())
		}
	}
	made, err := selfSign(names)
	if err == nil {
		err = fault.OfWrite(atomic.WriteFile(path, bytes.NewReader(made)))
	}
	if err != nil {
		return nil, err
	}
	return loadPair(path, path)
}

// selfSign makes no authority, so trusting the certificate trusts it for these names alone.
func selfSign(names []string) ([]byte, error) {
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "Parley"},
		NotBefore: time.Now().Add(-day), NotAfter: time.Now().Add(selfSignedLife - day),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
	}
	for i, name := range names {
		switch ip := net.ParseIP(name); {
		case slices.Contains(names[:i], name) || len(template.IPAddresses)+len(template.DNSNames) == maxNames:
		case ip != nil:
			template.IPAddresses = append(template.IPAddresses, ip)
		default:
			template.DNSNames = append(template.DNSNames, name)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...), err
}
