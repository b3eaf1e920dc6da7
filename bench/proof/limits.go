package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"example.com/web-bridge/bench/drive"
	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/rig"
)

// limits has an input at ten times each limit of docs/replies.md, and a part of what the hub must say or do.
var limits = []struct {
	input, want string
	exceed      func(abuser, context.Context) (string, error)
}{
	{"An answer of 500,000 characters", "cut: 500000 characters", abuser.longAnswer},
	{"A timeout of 1,200 s", "given 120000 ms", abuser.longTimeout},
	{"A body of 160 MiB, as 100 MiB of files make", "the limit is 16777216", abuser.largeBody},
	{"A frame of 160 MiB", "MessageTooBig", frame(true, `"`+strings.Repeat("x", 1<<20-2)+`"`, 160)},
	{"A hello of 640 KiB", "MessageTooBig", frame(false, strings.Repeat(" ", 64<<10), 10)},
	{"A frame with 50,000 entries", "the limit is 5000", frame(true, `{"type":"journal","journal":{"requests":`+list("{}", 50_000)+`}}`, 1)},
	{"Code of 2.5 MiB", "the limit is 262144", code(strings.Repeat("1", 2560<<10))},
	{"Code nested 1,280 deep", "128", code(strings.Repeat("(", 1280) + "1" + strings.Repeat(")", 1280))},
	{"Code with 200,000 brackets", "the limit is 20000", code(strings.Repeat("[", 200_000))},
	{"1,000 steps", "1 to 100 steps", tool("act", `{"pageId":"a","steps":`+list(`{"action":"press","key":"a"}`, 1_000)+`}`)},
	{"An argument with 50,000 entries", "the limit is 5000", tool("act", `{"pageId":"a","steps":`+list(`{}`, 50_000)+`}`)},
	{"1,280 calls to a page", "1152 refused", callsInFlight(1, 1_280)},
	{"41,000 calls in a space", "at most 4096 in flight", callsInFlight(200, 205)},
	{"200 MiB of logs, 20 MiB from each page", "within the limit", abuser.longLogs},
	{"10,000 pages that leave", "is not connected", abuser.manyLeave},
	{"1,000 pages that wait for approval", "100 wait", abuser.manyWait},
	{"40,960 sockets that say no hello", "all ended, and pages joined meanwhile", abuser.silentSockets},
}

func tool(name, arguments string) func(abuser, context.Context) (string, error) {
	return func(a abuser, ctx context.Context) (string, error) { return a.call(ctx, name, arguments) }
}

func code(text string) func(abuser, context.Context) (string, error) {
	return tool("eval_js", `{"pageId":"a","code":"`+text+`"}`)
}

// frame sends a piece several times as one frame, and returns the hub's error frame or its reason for closing.
func frame(joined bool, piece string, times int) func(abuser, context.Context) (string, error) {
	return func(a abuser, ctx context.Context) (string, error) {
		connect := func() (*rig.SimPage, error) { return rig.DialPage(ctx, a.hub.URL) }
		if joined {
			connect = func() (*rig.SimPage, error) { return a.join(ctx, "large") }
		}
		page, err := connect()
		if err != nil {
			return "", err
		}
		defer page.Close()
		to, err := page.Conn.Writer(ctx, websocket.MessageText)
		if err != nil {
			return "", err
		}
		go func() {
			data := []byte(piece)
			for range times {
				_, _ = to.Write(data)
			}
			_ = to.Close()
		}()
		said, err := page.Read(ctx)
		if status := websocket.CloseStatus(err); status != -1 {
			return "closed: " + status.String(), nil
		}
		return said.Error, err
	}
}

// answerWith calls a page that answers as told.
func (a abuser) answerWith(ctx context.Context, timeoutMs int, answer func(call rig.Frame) string) (string, error) {
	page, err := a.join(ctx, "")
	if err != nil {
		return "", err
	}
	go func() {
		if call, err := page.Read(ctx); err == nil {
			_ = page.Answer(ctx, call, answer(call))
		}
	}()
	return a.call(ctx, "eval_js", fmt.Sprintf(`{"pageId":%q,"code":"1","timeoutMs":%d}`, page.ID, timeoutMs))
}

func (a abuser) longAnswer(ctx context.Context) (string, error) {
	said, err := a.answerWith(ctx, 0, func(rig.Frame) string { return strings.Repeat("x", 500_000) })
	return strings.TrimPrefix(said, strings.Repeat("x", 50_000)+`\n`), err
}

func (a abuser) longTimeout(ctx context.Context) (string, error) {
	return a.answerWith(ctx, 1_200_000, func(call rig.Frame) string { return fmt.Sprintf("The page was given %d ms", call.TimeoutMs) })
}

func (a abuser) largeBody(ctx context.Context) (string, error) {
	link, err := a.dial(ctx)
	if err != nil {
		return "", err
	}
	if err := link.Begin(160<<20, make([]byte, 4<<10)); err != nil {
		return "", err
	}
	said, err := link.Reply()
	return string(said), err
}

// callsInFlight makes calls that each go to all of some pages, which never answer.
func callsInFlight(pageCount, calls int) func(abuser, context.Context) (string, error) {
	return func(a abuser, ctx context.Context) (string, error) {
		var ids []string
		for range pageCount {
			page, err := a.join(ctx, "")
			if err != nil {
				return "", err
			}
			ids = append(ids, page.ID)
		}
		var refused atomic.Int64
		var held float64
		ctx, disconnect := context.WithCancel(ctx)
		defer disconnect()
		err := runConcurrently(ctx, calls+1, func(i int) error {
			pause(ctx, 3*time.Second*time.Duration(i)/time.Duration(calls))
			if i == calls {
				defer disconnect()
				pause(ctx, time.Second)
				metrics, err := metricsOf(a.hub, a.token)
				held = metrics["web_bridge_calls_in_flight"]
				return err
			}
			said, err := a.call(ctx, "eval_js", `{"code":"1","pageId":"`+strings.Join(ids, ",")+`"}`)
			if strings.Contains(said, "Over a limit") {
				refused.Add(1)
			}
			return err
		})
		return fmt.Sprintf("at most %.0f in flight; %d refused", held, refused.Load()), err
	}
}

func (a abuser) longLogs(ctx context.Context) (string, error) {
	const pages, lines = 10, 2_600
	padding := strings.Repeat("x", 7_990)
	err := runConcurrently(ctx, pages, func(int) error {
		page, err := a.join(ctx, "")
		for line := 0; line < lines && err == nil; line++ {
			err = page.Conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"type":"console","text":"%d%s"}`, line, padding))
		}
		return err
	})
	metrics, metricsErr := metricsOf(a.hub, a.token)
	kept := int(metrics["web_bridge_journal_bytes"])
	if kept == 0 || kept > hub.DefaultLimits.JournalBytes {
		err = fmt.Errorf("the journals hold %d bytes", kept)
	}
	return fmt.Sprintf("%d MiB kept, within the limit", kept>>20), errors.Join(err, metricsErr, ctx.Err())
}

// socketGap spaces out new sockets, to 1,000 a second: opening them costs the abuser as much CPU as it costs the hub.
const socketGap = time.Millisecond

func runPaced(ctx context.Context, count int, work func(i int) error) error {
	began := time.Now()
	return drive.InParallel(ctx, count, func(ctx context.Context, i int) error {
		if !pause(ctx, time.Until(began.Add(time.Duration(i)*socketGap))) {
			return ctx.Err()
		}
		return work(i)
	})
}

func (a abuser) manyLeave(ctx context.Context) (string, error) {
	err := runPaced(ctx, 10_000, func(i int) error {
		ctx, leave := context.WithCancel(ctx)
		defer leave()
		_, err := a.join(ctx, "left"+strconv.Itoa(i))
		return err
	})
	said, callErr := a.call(ctx, "get_console", `{"pageId":"left8000"}`)
	return said, errors.Join(err, callErr)
}

// manyWait needs a hub of its own: with a token, no page waits.
func (abuser) manyWait(ctx context.Context) (string, error) {
	open, err := rig.StartHub(rig.HubOptions{HTTP: true})
	if err != nil {
		return "", err
	}
	defer open.Close()
	var refused atomic.Int64
	err = runPaced(ctx, 1_000, func(i int) error {
		page, err := rig.DialPage(ctx, open.URL, fmt.Sprintf("Origin: https://site%d.example", i))
		if err != nil {
			return err
		}
		go func() {
			defer page.Close()
			if said, _ := page.Read(ctx); strings.Contains(said.Error, "too many pages are waiting") {
				refused.Add(1)
			}
		}()
		return page.Hello(ctx, rig.Frame{})
	})
	rig.Until(func() bool { return err != nil || refused.Load() >= 900 })
	metrics, metricsErr := metricsOf(open, "")
	return fmt.Sprintf("%d refused; %.0f wait", refused.Load(), metrics["web_bridge_waiting_pages"]), errors.Join(err, metricsErr)
}

func (a abuser) silentSockets(ctx context.Context) (string, error) {
	var open atomic.Int64
	err := runPaced(ctx, 40_960, func(i int) error {
		if i%1_000 == 0 {
			if _, err := a.join(ctx, ""); err != nil {
				return err
			}
		}
		socket, err := rig.DialPage(ctx, a.hub.URL)
		if err != nil {
			return err
		}
		open.Add(1)
		go func() {
			defer open.Add(-1)
			defer socket.Close()
			_, _ = socket.Read(ctx)
		}()
		return nil
	})
	if !rig.Until(func() bool { return open.Load() == 0 }) {
		err = errors.Join(err, fmt.Errorf("%d are still open", open.Load()))
	}
	return "all ended, and pages joined meanwhile", err
}
