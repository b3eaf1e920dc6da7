// Package drive is what the benchmark and the proof need to load a hub.
// The load shares the machine with the hub, so it writes bytes and uses no MCP client.
package drive

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// Callers is how many calls, or joining pages, are in flight at once.
const Callers = 32

// ProtocolVersion is the revision of MCP that the load speaks.
const ProtocolVersion = "2025-11-25"

// InParallel does work count times, Callers at a time, and returns the first error.
func InParallel(ctx context.Context, count int, work func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(Callers)
	for i := range count {
		group.Go(func() error { return work(ctx, i) })
	}
	return group.Wait()
}

// Caller is one connection to /mcp.
type Caller struct {
	net.Conn
	head    string
	reader  *bufio.Reader
	message []byte
	reply   bytes.Buffer
}

// Dial connects to the hub on a loopback port. The token may be empty.
func Dial(port, token string) (*Caller, error) {
	conn, err := net.DialTimeout("tcp", "127.0.0.1:"+port, 5*time.Second)
	if err != nil {
		return nil, err
	}
	head := "POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:" + port + "\r\nContent-Type: application/json\r\n" +
		"Accept: application/json, text/event-stream\r\nMcp-Protocol-Version: " + ProtocolVersion + "\r\n"
	if token != "" {
		head += "Authorization: Bearer " + token + "\r\n"
	}
	return &Caller{Conn: conn, head: head, reader: bufio.NewReader(conn)}, nil
}

// Post sends a body and returns the reply's, which is valid until the next.
func (c *Caller) Post(body []byte) ([]byte, error) {
	if err := c.Begin(len(body), body); err != nil {
		return nil, err
	}
	return c.Reply()
}

// Begin sends the start of a body of the given length.
func (c *Caller) Begin(length int, start []byte) error {
	c.message = fmt.Appendf(c.message[:0], "%sContent-Length: %d\r\n\r\n%s", c.head, length, start)
	_, err := c.Write(c.message)
	return err
}

// Reply reads the body of a response.
func (c *Caller) Reply() ([]byte, error) {
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	c.reply.Reset()
	_, err = c.reply.ReadFrom(response.Body)
	return c.reply.Bytes(), err
}

// Memory reads a field of a process's status, in MiB.
func Memory(pid int, field string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), field+":")
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes / 1024, err
}
