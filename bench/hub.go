package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"example.com/web-bridge/bench/drive"
	"example.com/web-bridge/internal/rig"
)

// rest is how long a hub is left alone before its memory is read.
const rest = 2 * time.Second

// joinPages connects simulated pages, which answer a call with their id and its code. They leave when the hub ends.
func joinPages(ctx context.Context, hubURL string, count int) ([]string, error) {
	ids := make([]string, count)
	err := drive.InParallel(ctx, count, func(ctx context.Context, i int) error {
		page, err := joinPage(ctx, hubURL, i)
		if err != nil {
			return err
		}
		ids[i] = page.ID
		go func() {
			defer page.Close()
			page.Serve(func(code string) string { return page.ID + "=" + code })
		}()
		return nil
	})
	return ids, err
}

func joinPage(ctx context.Context, hubURL string, i int) (*rig.SimPage, error) {
	id := "p" + strconv.Itoa(i)
	return rig.JoinPage(ctx, hubURL, rig.Frame{PageID: id, URL: "http://localhost/" + id, Title: "Page " + id, UA: "bench"})
}

// restingMemory starts a hub, gives it work, and reads its resident memory after a rest.
func restingMemory(work func(context.Context, *rig.Hub) error) measure {
	return func(s *session) (float64, error) {
		hub, err := rig.StartHub(rig.HubOptions{})
		if err != nil {
			return 0, err
		}
		defer hub.Close()
		if err := work(s.ctx, hub); err != nil {
			return 0, err
		}
		time.Sleep(rest)
		return drive.Memory(hub.Cmd.Process.Pid, "VmRSS")
	}
}

func memoryWithPages(count int) measure {
	return restingMemory(func(ctx context.Context, hub *rig.Hub) error {
		ids, err := joinPages(ctx, hub.URL, count)
		if err != nil || count == 0 {
			return err
		}
		// The first is still there after the last has joined.
		reply, err := hub.OK(ctx, "eval_js", rig.Args{"pageId": ids[0], "code": "1"})
		return errors.Join(err, wantIn(reply, ids[0]+"=1"))
	})
}

func memoryAfterLogs(pages, lines int) measure {
	return restingMemory(func(ctx context.Context, hub *rig.Hub) error {
		var lastID string
		padding := strings.Repeat("x", 60)
		err := drive.InParallel(ctx, pages, func(ctx context.Context, i int) error {
			page, err := joinPage(ctx, hub.URL, i)
			if err != nil {
				return err
			}
			defer page.Close()
			var frame []byte
			for line := range lines {
				frame = fmt.Appendf(frame[:0], `{"type":"console","level":"log","ts":%d,"text":"line %d of page %d %s"}`, time.Now().UnixMilli(), line, i, padding)
				if err := page.Conn.Write(context.Background(), websocket.MessageText, frame); err != nil {
					return err
				}
			}
			if i == pages-1 {
				lastID = page.ID
			}
			return page.Conn.Close(websocket.StatusNormalClosure, "") // The hub answers this after it has read the lines.
		})
		if err != nil {
			return err
		}
		log, err := hub.OK(ctx, "get_console", rig.Args{"pageId": lastID, "limit": 1})
		return errors.Join(err, wantIn(log, fmt.Sprintf("line %d of page %d", lines-1, pages-1)))
	})
}
