package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"example.com/web-bridge/bench/drive"
	"example.com/web-bridge/internal/rig"
	"example.com/web-bridge/internal/wire"
)

// otherToken is a second space, for abuse that uses up a whole space's limit.
const otherToken = "the-token-of-a-neighbour"

// abuser misbehaves towards a hub, in one space.
type abuser struct {
	hub   *rig.Hub
	token string
}

// abuse runs the traffic on one hub while other pages and editors misbehave, in the same space where they can.
func abuse(ctx context.Context, length time.Duration, r *report) error {
	w := newTestbed(ctx)
	defer w.close(r)
	hub, err := w.addHub("--token", otherToken)
	if err == nil {
		err = w.addPages(*pageCount)
	}
	if err != nil {
		return err
	}
	w.callEveryPage()
	share, a := length/5, abuser{hub, token}
	quiet, _ := w.withCallers(ctx, func(ctx context.Context) error { pause(ctx, share); return nil })
	r.check("Quiet", quiet.allAnswered(), "p99 %s; %s", quiet.p99, quiet)

	bystanders := func(name string, work func(context.Context) (string, error)) {
		var seen string
		calls, err := w.withCallers(ctx, func(ctx context.Context) (err error) {
			seen, err = work(ctx)
			return err
		})
		r.check(name+": others' p99 at most doubles", err == nil && calls.allAnswered() && calls.p99 <= 2*quiet.p99,
			"%s; p99 %s (%.2f×); %s", errorTextOr(err, seen), calls.p99, float64(calls.p99)/float64(quiet.p99), calls)
	}
	for _, kind := range []struct {
		name string
		work func(context.Context) (string, error)
	}{{"Pages flood", a.flood}, {"A page never reads", a.neverRead}, {"Large messages never end", a.sendUnfinished}} {
		bystanders(kind.name, func(ctx context.Context) (string, error) {
			ctx, stop := context.WithTimeout(ctx, share)
			defer stop()
			return kind.work(ctx)
		})
	}
	bystanders("Ten times each limit", func(ctx context.Context) (string, error) {
		for _, limit := range limits {
			ctx, stop := context.WithTimeout(ctx, 2*time.Minute)
			said, err := limit.exceed(abuser{hub, otherToken}, ctx)
			stop()
			r.check(limit.input, err == nil && strings.Contains(said, limit.want), "%.110s", errorTextOr(err, said))
		}
		return fmt.Sprintf("%d inputs", len(limits)), nil
	})
	w.callLog.audit(r)
	peak, err := drive.Memory(hub.Cmd.Process.Pid, "VmHWM")
	r.check(fmt.Sprintf("Resident memory never passes %.0f MiB", *ceiling), peak <= *ceiling, "%.0f MiB with %d pages", peak, len(w.pages))
	return err
}

// join connects a basic page, which leaves when the context ends.
func (a abuser) join(ctx context.Context, id string) (*rig.SimPage, error) {
	page, err := rig.JoinPage(ctx, a.hub.URL, rig.Frame{PageID: id, Token: a.token})
	if err == nil {
		context.AfterFunc(ctx, page.Close)
	}
	return page, err
}

// dial connects an editor, which hangs up when the context ends.
func (a abuser) dial(ctx context.Context) (*drive.Caller, error) {
	link, err := drive.Dial(a.hub.Port, a.token)
	if err == nil {
		context.AfterFunc(ctx, func() { _ = link.Close() })
	}
	return link, err
}

// call returns the body of the reply to a tool call with arguments in JSON.
func (a abuser) call(ctx context.Context, tool, arguments string) (string, error) {
	ctx, disconnect := context.WithCancel(ctx)
	defer disconnect()
	link, err := a.dial(ctx)
	if err != nil {
		return "", err
	}
	reply, err := link.Post(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, tool, arguments))
	if _, text, isResult := bytes.Cut(reply, []byte(`"text":"`)); isResult {
		reply = text[:bytes.LastIndex(text, []byte(`"}]`))]
	}
	return string(reply), err
}

// runConcurrently does work count times at once, and returns the first error from before the context's end.
func runConcurrently(ctx context.Context, count int, work func(i int) error) error {
	errs := make([]error, count)
	var all sync.WaitGroup
	for i := range count {
		all.Go(func() {
			if err := work(i); ctx.Err() == nil {
				errs[i] = err
			}
		})
	}
	all.Wait()
	return cmp.Or(errs...)
}

func list(entry string, count int) string {
	return "[" + strings.Repeat(entry+",", count-1) + entry + "]"
}

// flood has pages send, as fast as the hub reads, short lines, long ones, empty entries and frames that mean nothing.
func (a abuser) flood(ctx context.Context) (string, error) {
	frames := []string{
		`{"type":"console","level":"log","text":"again"}`,
		`{"type":"console","level":"log","text":"` + strings.Repeat("x", 100_000) + `"}`,
		`{"type":"journal","journal":{"requests":` + list("{}", wire.MaxEntries) + `}}`,
		`{"type":"result","reqId":"0"}`,
	}
	var sent atomic.Int64
	err := runConcurrently(ctx, len(frames), func(i int) error {
		page, err := a.join(ctx, "flood"+strconv.Itoa(i))
		for frame := []byte(frames[i]); err == nil; sent.Add(int64(len(frame))) {
			err = page.Conn.Write(context.Background(), websocket.MessageText, frame)
		}
		return err
	})
	return fmt.Sprintf("%d pages sent %d MiB", len(frames), sent.Load()>>20), err
}

// neverRead sends large calls to a page that takes nothing from its socket. Each must time out.
func (a abuser) neverRead(ctx context.Context) (string, error) {
	if _, err := a.join(ctx, "deaf"); err != nil {
		return "", err
	}
	arguments := `{"pageId":"deaf","timeoutMs":500,"code":"'` + strings.Repeat("x", 200_000) + `'"}`
	var failed atomic.Int64
	err := runConcurrently(ctx, 8, func(int) error {
		for ; ; failed.Add(1) {
			said, err := a.call(ctx, "eval_js", arguments)
			if err != nil || !saysUnknown(said) && !saysNotRun(said) {
				return errors.Join(err, errors.New(said))
			}
		}
	})
	if failed.Load() == 0 {
		err = errors.Join(err, errors.New("no call to it ended"))
	}
	return fmt.Sprintf("%d calls of 200 kB to it failed", failed.Load()), err
}

// sendUnfinished has pages and editors each send most of the largest message, and never the rest.
func (a abuser) sendUnfinished(ctx context.Context) (string, error) {
	const senders = 100
	piece := bytes.Repeat([]byte(" "), 64<<10)
	err := runConcurrently(ctx, senders, func(i int) error {
		to, err := a.beginMessage(ctx, i)
		if err != nil {
			return err
		}
		for sent := len(piece); sent < wire.MaxFrameBytes && err == nil; sent += len(piece) {
			_, err = to.Write(piece) // The hub may end it, once its time is up.
		}
		<-ctx.Done()
		return nil
	})
	return fmt.Sprintf("%d pages and editors offered 16 MiB each", senders), err
}

// beginMessage starts a frame for an even number, and a body for an odd one.
func (a abuser) beginMessage(ctx context.Context, i int) (io.Writer, error) {
	if i%2 == 1 {
		link, err := a.dial(ctx)
		if err != nil {
			return nil, err
		}
		return link, link.Begin(wire.MaxFrameBytes, nil)
	}
	page, err := a.join(ctx, "hoard"+strconv.Itoa(i))
	if err != nil {
		return nil, err
	}
	return page.Conn.Writer(context.Background(), websocket.MessageText)
}
