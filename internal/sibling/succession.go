package sibling

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"
)

const (
	// A dying owner frees its lock and its port a moment apart, so for handover a port in use is no stranger's yet.
	handover     = 100 * time.Millisecond
	strangerPoll = 250 * time.Millisecond
)

// ownership is what a member holds while it has the port.
type ownership struct {
	host     Host
	listener net.Listener
	socket   net.Listener
	private  *http.Server
	leaving  chan struct{}
	unlock   func()
}

var errPortInUse = errors.New("the port is in use")

// claim makes one attempt to own the port.
func (m *Member) claim() (err error) {
	owned := &ownership{leaving: make(chan struct{})}
	defer func() {
		if err != nil {
			owned.release()
		}
	}()
	isFreePort := m.at.port == 0
	if !isFreePort {
		if owned.unlock, err = m.at.takeLock(); err != nil {
			return err
		}
	}
	owned.listener, err = net.Listen("tcp", net.JoinHostPort(m.config.Host, strconv.Itoa(m.at.port)))
	const inUseOnWindows = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		return errPortInUse
	} else if err != nil {
		return err
	}
	if isFreePort {
		m.at.port = owned.listener.Addr().(*net.TCPAddr).Port
		owned.unlock, _ = m.at.takeLock()
	}
	// The socket comes first: once the hub says that it is listening, others may look for it.
	if m.at.folder != "" {
		_ = os.Remove(m.at.socket()) // that of an owner that was killed
		if owned.socket, err = net.Listen("unix", m.at.socket()); err != nil {
			m.config.Log.Warn("other processes cannot share this hub", "reason", err)
		}
	}
	if owned.host, err = m.config.Start(owned.listener); err != nil {
		return err
	}
	if owned.socket != nil {
		routes := privateRoutes(owned.host, m.config.Identity, m.at.port, owned.leaving)
		owned.private = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
		go func() { _ = owned.private.Serve(owned.socket) }()
	}
	m.owned.Store(owned)
	return nil
}

// release frees the port before it drops the pages, so that their first try finds the successor.
func (o *ownership) release() {
	for _, listener := range []net.Listener{o.listener, o.socket} {
		if listener != nil {
			_ = listener.Close()
		}
	}
	if o.unlock != nil {
		o.unlock()
	}
	close(o.leaving)
	if o.host != nil {
		o.host.Close()
	}
	if o.private != nil {
		// The answers to the last calls are on their way.
		ctx, cancel := context.WithTimeout(context.Background(), handover)
		defer cancel()
		_ = o.private.Shutdown(ctx)
		_ = o.private.Close()
	}
}

// succeed waits on each owner in turn, until this process is the owner.
func (m *Member) succeed(ctx context.Context) {
	for vacant := time.Now(); ctx.Err() == nil && m.owned.Load() == nil; {
		if m.follow(ctx) {
			vacant = time.Now()
		}
		if ctx.Err() != nil {
			return
		}
		err := m.claim()
		if errors.Is(err, errPortInUse) {
			err = strangerOn(m.at.port)
		}
		wait := handoverPoll
		if err != nil && time.Since(vacant) > handover {
			err = fmt.Errorf("%w. This process keeps trying", err)
			if m.obstacle.Swap(&err) == nil {
				m.config.Log.Warn("cannot listen", "reason", err)
			}
			wait = strangerPoll
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
}

// follow returns when the owner has ended, and reports whether there was one.
func (m *Member) follow(ctx context.Context) bool {
	held, err := m.client.send(ctx, http.MethodGet, "/hold", nil)
	if err != nil {
		return false
	}
	defer held.Body.Close()
	m.obstacle.Store(nil)
	m.config.Log.Info("sharing the hub of another process", "port", m.at.port)
	if notice := m.About(ctx).Notice; notice != "" {
		m.config.Log.Warn(notice)
	}
	_, _ = io.Copy(io.Discard, held.Body)
	m.client.transport.CloseIdleConnections()
	return true
}
