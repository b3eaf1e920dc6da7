package rig

import (
	"cmp"
	"os/exec"
)

// NATS is a running nats-server on loopback.
type NATS struct {
	*Process
	URL, Port string
}

// StartNATS starts a server on a port, or on a free one for "".
func StartNATS(port string, args ...string) (*NATS, error) {
	process, err := Start(exec.Command("nats-server", append([]string{"--addr", "127.0.0.1", "--port", cmp.Or(port, "-1")}, args...)...))
	if err != nil {
		return nil, err
	}
	if port, err = process.Await(`(?s)client connections on 127.0.0.1:(\d+).*Server is ready`); err != nil {
		process.Kill()
		return nil, err
	}
	return &NATS{process, "nats://127.0.0.1:" + port, port}, nil
}
