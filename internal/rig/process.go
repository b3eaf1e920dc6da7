package rig

import (
	"errors"
	"fmt"
	"net"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Patience is how long the rig waits for what should happen soon. It is long for the sake of busy machines.
const Patience = 45 * time.Second

// Until polls done, and reports whether it came true within Patience.
func Until(done func() bool) bool {
	deadline := time.Now().Add(Patience)
	for pause := time.Millisecond; !done(); pause = min(2*pause, 25*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// FreePort is a loopback port that was free a moment ago, for what must know its port before it starts.
func FreePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}

// Log collects output, and may be read while it is written.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Process is a program that runs in a process group of its own.
type Process struct {
	Cmd *exec.Cmd
	// Log holds standard error, and standard output unless the command sends that elsewhere.
	Log Log
	// Exited is closed once the program has ended; Cmd.ProcessState then says how.
	Exited chan struct{}
	kill   sync.Once
}

// Start runs cmd until Kill.
func Start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{Cmd: cmd, Exited: make(chan struct{})}
	cmd.Stderr = &p.Log
	if cmd.Stdout == nil {
		cmd.Stdout = &p.Log
	}
	cmd.SysProcAttr = ownGroup()
	cmd.WaitDelay = time.Second // a child that left the group may hold the pipes open
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait()
		close(p.Exited)
	}()
	return p, nil
}

// Running reports whether the program has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.Exited:
		return false
	default:
		return true
	}
}

// Await waits for the log to match pattern, and returns the last submatch, or the match if there is none.
func (p *Process) Await(pattern string) (string, error) {
	re := regexp.MustCompile(pattern)
	Until(func() bool { return !p.Running() || re.MatchString(p.Log.String()) })
	match := re.FindStringSubmatch(p.Log.String())
	if match == nil {
		return "", fmt.Errorf("%s did not print %q:\n%s", p.Cmd, pattern, &p.Log)
	}
	return match[len(match)-1], nil
}

// Kill ends the program and its children at once.
func (p *Process) Kill() {
	p.kill.Do(func() { _ = syscall.Kill(-p.Cmd.Process.Pid, syscall.SIGKILL) })
	<-p.Exited
}
