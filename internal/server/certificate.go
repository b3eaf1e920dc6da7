package server

import (
	"crypto/tls"
	"log/slog"
	"sync"
	"time"
)

// certificateKeptFor is how soon a renewed certificate is served.
const certificateKeptFor = 10 * time.Second

// Certificate is a TLS certificate that follows its files.
type Certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	readAt  time.Time
}

// LoadCertificate reads a PEM certificate chain and its key.
func LoadCertificate(certFile, keyFile string, log *slog.Logger) (*Certificate, error) {
	c := &Certificate{certFile: certFile, keyFile: keyFile, log: log}
	return c, c.read()
}

func (c *Certificate) read() error {
	c.readAt = time.Now()
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err == nil {
		c.current = &pair
	}
	return err
}

// Get is for tls.Config.GetCertificate.
func (c *Certificate) Get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.readAt) > certificateKeptFor {
		if err := c.read(); err != nil {
			c.log.Error("the certificate cannot be read again, so the old one stays", "reason", err)
		}
	}
	return c.current, nil
}
