package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/web-bridge/bench/drive"
	"example.com/web-bridge/internal/rig"
)

// load numbers the calls. Call n goes to one page with n as its code, so no other reply can pass for its own.
type load struct {
	pages []string
	end   time.Time
	sent  atomic.Int64
}

func (l *load) running() bool { return time.Now().Before(l.end) }

func (l *load) page(n int64) string { return l.pages[n%int64(len(l.pages))] }

func (l *load) request(buffer []byte) (int64, []byte) {
	n := l.sent.Add(1)
	return n, fmt.Appendf(buffer[:0],
		`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"eval_js","arguments":{"pageId":"%s","code":"%[1]d"}}}`+"\n", n, l.page(n))
}

// check returns the number of the call that a reply is to, if it holds that call's answer.
func (l *load) check(reply []byte) (int64, error) {
	_, id, _ := bytes.Cut(reply, []byte(`"id":`))
	id, _, _ = bytes.Cut(id, []byte(","))
	n, err := strconv.ParseInt(string(id), 10, 64)
	if err != nil || !bytes.Contains(reply, fmt.Appendf(nil, `"text":"%s=%d"`, l.page(n), n)) {
		return 0, fmt.Errorf("a wrong reply: %s", reply)
	}
	return n, nil
}

func callRate(pages int) measure {
	return func(s *session) (float64, error) {
		home, err := os.MkdirTemp("", "wb")
		if err != nil {
			return 0, err
		}
		defer os.RemoveAll(home)
		transport := "http"
		if s.overStdio() {
			transport = "stdio"
		}
		cmd, err := rig.Command(home, "--port", "0", "--transport", transport)
		if err != nil {
			return 0, err
		}
		hub, pipes, err := startPiped(cmd)
		if err != nil {
			return 0, err
		}
		defer hub.Kill()
		defer time.AfterFunc(*duration+rig.Patience, hub.Kill).Stop() // A lost reply must not hang the run.
		hubURL, err := hub.Await(rig.Listening)
		if err != nil {
			return 0, err
		}
		l := &load{}
		if l.pages, err = joinPages(s.ctx, hubURL, pages); err != nil {
			return 0, err
		}

		start := time.Now()
		l.end = start.Add(*duration)
		if s.overStdio() {
			err = l.overStdio(pipes)
		} else {
			port := strings.Trim(hubURL[strings.LastIndex(hubURL, ":"):], ":/")
			err = drive.InParallel(s.ctx, drive.Callers, func(context.Context, int) error { return l.overHTTP(port) })
		}
		return float64(l.sent.Load()) / time.Since(start).Seconds(), err
	}
}

// overHTTP is one caller on one connection.
func (l *load) overHTTP(port string) error {
	caller, err := drive.Dial(port, "")
	if err != nil {
		return err
	}
	defer caller.Close()
	var body []byte
	for l.running() {
		var n int64
		n, body = l.request(body)
		reply, err := caller.Post(body)
		if err != nil {
			return err
		}
		if answered, err := l.check(reply); err != nil || answered != n {
			return fmt.Errorf("call %d got: %s", n, reply)
		}
	}
	return nil
}

// overStdio keeps one call in flight for each caller.
func (l *load) overStdio(pipes *mcp.IOTransport) error {
	replies := bufio.NewReaderSize(pipes.Reader, 1<<16)
	fmt.Fprintf(pipes.Writer, `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":%q,"capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`+"\n", drive.ProtocolVersion)
	if _, err := replies.ReadSlice('\n'); err != nil {
		return err
	}
	if _, err := io.WriteString(pipes.Writer, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"); err != nil {
		return err
	}
	inFlight := map[int64]bool{}
	var request []byte
	for {
		for len(inFlight) < drive.Callers && l.running() {
			var n int64
			n, request = l.request(request)
			inFlight[n] = true
			if _, err := pipes.Writer.Write(request); err != nil {
				return err
			}
		}
		if len(inFlight) == 0 {
			return nil
		}
		reply, err := replies.ReadSlice('\n')
		if err != nil {
			return err
		}
		n, err := l.check(reply)
		if err != nil || !inFlight[n] {
			return fmt.Errorf("no call in flight is answered by: %s", reply)
		}
		delete(inFlight, n)
	}
}
