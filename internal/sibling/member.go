package sibling

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/remote"
	"example.com/web-bridge/internal/state"
)

const (
	// A dying owner frees its lock and its port a moment apart, so for handover a port in use is no stranger's yet.
	handover     = 100 * time.Millisecond
	handoverPoll = 2 * time.Millisecond
	strangerPoll = 250 * time.Millisecond
)

// Config says which hub to join, and how to run it.
type Config struct {
	Home state.Folder
	Host string
	// Port 0 takes a free one.
	Port int
	Identity
	// Start runs the hub, if this process comes to own the port.
	Start func(net.Listener) (Host, error)
	Log   *slog.Logger
}

// Member is one of the processes that share a port: its owner now, or ready to become it.
type Member struct {
	config Config
	at     place
	client *Client
	// owned is set once, when this process takes the port.
	owned atomic.Pointer[ownership]
	// obstacle is why nobody owns the port, once that has lasted.
	obstacle atomic.Pointer[error]

	stop    context.CancelFunc
	stopped chan struct{}
}

type ownership struct {
	host     Host
	listener net.Listener
	socket   net.Listener
	private  *http.Server
	leaving  chan struct{}
	lock     *flock.Flock
}

var errPortInUse = errors.New("the port is in use")

// Join takes the port if it is free. Otherwise the member uses the hub that has it, and takes over when it can.
func Join(config Config) (*Member, error) {
	folder, unshared := makeFolder(config.Home)
	m := &Member{config: config, at: place{folder, config.Port}, stopped: make(chan struct{})}
	var err error
	if unshared != nil {
		config.Log.Warn("other processes cannot share this hub", "reason", unshared)
		m.at.folder = ""
	}
	if err = m.claim(); err != nil && !errors.Is(err, errPortInUse) {
		return nil, err
	}
	m.client = newClient(m.at, config.Identity)
	ctx, stop := context.WithCancel(context.Background())
	m.stop = stop
	go m.succeed(ctx)
	return m, nil
}

// claim makes one attempt to own the port.
func (m *Member) claim() (err error) {
	owned := &ownership{leaving: make(chan struct{})}
	defer func() {
		if err != nil {
			owned.release()
		}
	}()
	isFreePort := m.at.port == 0
	if !isFreePort && !owned.takeLock(m.at) {
		return errPortInUse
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
		owned.takeLock(m.at)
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

// takeLock reports false only if another process has the lock. Where there can be none, the port itself decides.
func (o *ownership) takeLock(at place) bool {
	if at.folder == "" {
		return true
	}
	o.lock = flock.New(at.lock())
	locked, err := o.lock.TryLock()
	return locked || err != nil
}

// release frees the port before it drops the pages, so that their first try finds the successor.
func (o *ownership) release() {
	for _, listener := range []net.Listener{o.listener, o.socket} {
		if listener != nil {
			_ = listener.Close()
		}
	}
	if o.lock != nil {
		_ = o.lock.Close()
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
	defer close(m.stopped)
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

// Owns reports whether this process has the port.
func (m *Member) Owns() bool { return m.owned.Load() != nil }

// Client reaches the port's owner, which may be this process.
func (m *Member) Client() *Client { return m.client }

// Relay is Client.Relay, but waits out a change of owner.
func (m *Member) Relay(w http.ResponseWriter, r *http.Request, vouched bool) {
	_, _ = m.exchange(r.Context(), remote.Request{}) // The empty request returns once there is an owner to refuse it.
	m.client.Relay(w, r, vouched)
}

// Hub returns the member's space, in whichever process has the port. Its methods wait out a change of owner.
func (m *Member) Hub() pages.Hub { return remote.Exchange(m.exchange) }

func (m *Member) exchange(ctx context.Context, request remote.Request) (remote.Response, error) {
	for patience := time.Now().Add(pages.Grace); ; time.Sleep(handoverPoll) {
		if owned := m.owned.Load(); owned != nil {
			hub, err := owned.host.Space(m.config.Space)
			return answer(ctx, hub, request, err), ctx.Err()
		}
		response, err := m.client.exchange(ctx, request)
		if !errors.Is(err, errNoOwner) {
			return response, err
		}
		if obstacle := m.obstacle.Load(); obstacle != nil && !m.Owns() {
			return response, unavailable(*obstacle)
		}
		if time.Now().After(patience) {
			return response, unavailable(WhoHas(m.at.port))
		}
	}
}

// Record tells the hub of a tool call, without holding up the reply.
func (m *Member) Record(activity pages.Activity) {
	if owned := m.owned.Load(); owned != nil {
		owned.host.Record(m.config.Space, activity)
	} else {
		go m.client.Record(activity)
	}
}

// About describes the hub, and says if it runs without a setting that this process was given.
func (m *Member) About(ctx context.Context) pages.About {
	if owned := m.owned.Load(); owned != nil {
		return owned.host.About(m.config.Space)
	}
	owner, _ := m.client.Owner(ctx)
	var differing []string
	for _, name := range slices.Sorted(maps.Keys(m.config.Settings)) {
		if owner.PID != 0 && m.config.Settings[name] != owner.Settings[name] {
			differing = append(differing, "--"+name)
		}
	}
	if differing != nil {
		owner.Notice = fmt.Sprintf("This editor's %s has no effect: the hub is process %d, which was started without it or with another value. "+
			"Restart that process, or the editor that started it.", strings.Join(differing, " and "), owner.PID)
	}
	return owner.About
}

// Close leaves the port to the next process.
func (m *Member) Close() {
	m.stop()
	<-m.stopped
	if owned := m.owned.Load(); owned != nil {
		owned.release()
	}
	m.client.transport.CloseIdleConnections()
}
