package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"sync"
	"time"

	"example.com/web-bridge/bench/drive"
	"example.com/web-bridge/internal/pages"
)

const (
	callTimeout = 5 * time.Second
	// deadline adds to a call's own time the wait for a page that is reconnecting, and 2 s for a stalled link's ping.
	deadline = callTimeout + pages.Grace + 2*time.Second
)

var (
	saysNotRun  = regexp.MustCompile(`(?i)nothing was run|did not run`).MatchString
	saysUnknown = regexp.MustCompile(`(?i)outcome is unknown`).MatchString
	isAnAnswer  = regexp.MustCompile(`^p\d+=\d+$`).MatchString
)

// withCallers runs the callers for as long as work does, and returns what became of their calls.
func (w *testbed) withCallers(ctx context.Context, work func(context.Context) error) (tally, error) {
	first, began := w.callLog.size(), time.Now()
	calling, stop := context.WithCancel(ctx)
	var callers sync.WaitGroup
	for range drive.Callers {
		callers.Go(func() {
			c := caller{testbed: w}
			defer c.disconnect()
			for calling.Err() == nil {
				c.call(w.pages[rand.IntN(len(w.pages))].id)
			}
		})
	}
	err := work(calling)
	stop()
	elapsed := time.Since(began)
	callers.Wait()
	return w.callLog.tally(first, elapsed), err
}

// callEveryPage calls each page once.
func (w *testbed) callEveryPage() tally {
	first, began := w.callLog.size(), time.Now()
	_ = drive.InParallel(w.life, drive.Callers, func(ctx context.Context, from int) error {
		c := caller{testbed: w}
		defer c.disconnect()
		for i := from; i < len(w.pages) && ctx.Err() == nil && time.Since(began) < time.Minute; i += drive.Callers {
			c.call(w.pages[i].id)
		}
		return nil
	})
	return w.callLog.tally(first, time.Since(began))
}

// caller is an editor, each of whose calls goes to any hub.
type caller struct {
	*testbed
	links map[string]*drive.Caller
	body  []byte
}

func (c *caller) disconnect() {
	for _, link := range c.links {
		_ = link.Close()
	}
}

func (c *caller) call(pageID string) {
	port := c.anyPort()
	link, err := c.linkTo(port)
	if err != nil { // The hub is down, and a balancer would try another.
		time.Sleep(time.Millisecond)
		return
	}
	number, began := c.callLog.open(), time.Now()
	c.body = fmt.Appendf(c.body[:0], `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"eval_js",`+
		`"arguments":{"pageId":"%s","code":"'#%[1]d#'","timeoutMs":%[3]d}}}`, number, pageID, callTimeout.Milliseconds())
	_ = link.SetDeadline(began.Add(deadline))
	reply, err := link.Post(c.body)
	said, text := cutOff, ""
	if err == nil {
		said, text = verdictOf(reply, pageID, number)
	} else {
		_ = link.Close()
		delete(c.links, port)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		said = hung
	}
	c.callLog.settle(number, said, time.Since(began), text)
}

func (c *caller) linkTo(port string) (*drive.Caller, error) {
	if link := c.links[port]; link != nil {
		return link, nil
	}
	link, err := drive.Dial(port, token)
	if err != nil {
		return nil, err
	}
	if c.links == nil {
		c.links = map[string]*drive.Caller{}
	}
	c.links[port] = link
	return link, nil
}

func verdictOf(reply []byte, pageID string, number int) (verdict, string) {
	var message struct {
		ID     int
		Result struct {
			IsError bool
			Content []struct{ Text string }
		}
	}
	if json.Unmarshal(reply, &message) != nil || len(message.Result.Content) != 1 {
		return unexplained, string(reply)
	}
	switch text, failed := message.Result.Content[0].Text, message.Result.IsError; {
	case message.ID != number || isAnAnswer(text) && text != answerOf(pageID, number):
		return crossed, string(reply)
	case !failed && isAnAnswer(text):
		return answered, ""
	case failed && saysUnknown(text):
		return unknown, text
	case failed && saysNotRun(text):
		return notRun, text
	default:
		return unexplained, text
	}
}
