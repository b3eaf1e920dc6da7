package main

import (
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"

	"example.com/web-bridge/internal/rig"
)

//go:embed pages/busy.html
var busyHTML string

const (
	busyRoute         = "/busy"
	busyUntaggedRoute = "/busy/untagged"
	// flushTime outlasts the script's longest delay in sending, so that sending is counted.
	flushTime = 1200 * time.Millisecond
)

// workload is a call in busy.html, and the tool's reply that shows that the script recorded its end.
type workload struct {
	call, tool string
	args       rig.Args
	want       string
}

var (
	manyLogs     = workload{"logTables(10000)", "get_console", rig.Args{"limit": 1}, `table 10000 {"rows":[{"id":0,`}
	manyFetches  = workload{"fetchTables(1000)", "get_network", rig.Args{"filter": "n=1000"}, "GET /table?n=1000 200"}
	manyMessages = workload{"receiveMessages(20000)", "get_network", rig.Args{"filter": "/feed"}, "20000 messages"}
)

func serveBusyPage(site *rig.Site) {
	site.Page(busyRoute, busyHTML)
	site.File(busyUntaggedRoute, "<!doctype html>"+busyHTML)
	tableRows := make([]string, 200)
	for i := range tableRows {
		tableRows[i] = rowJSON(i)
	}
	site.HandleFunc("/table", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"rows":[%s]}`, strings.Join(tableRows, ","))
	})
	site.HandleFunc("/feed", func(w http.ResponseWriter, r *http.Request) {
		count, _ := strconv.Atoi(r.URL.Query().Get("count"))
		socket, err := websocket.Accept(w, r, nil)
		for id := 1; id <= count && err == nil; id++ {
			err = socket.Write(r.Context(), websocket.MessageText, []byte(rowJSON(id)))
		}
		if err == nil {
			<-socket.CloseRead(r.Context()).Done()
		}
	})
}

func rowJSON(id int) string {
	return fmt.Sprintf(`{"id":%d,"name":%q,"total":%d.5}`, id, customer(id), id*37)
}

// cpuRatio is the CPU time of the page's main thread with the tag, over that without. The two take turns.
func (w workload) cpuRatio(s *session) (float64, error) {
	return median(func(int) (float64, error) {
		if err := errors.Join(chromedp.Do(s.tab, chromedp.Navigate(s.site.URL+busyUntaggedRoute)), awaitQuiet()); err != nil {
			return 0, err
		}
		without, err := w.cpuSeconds(s)
		if err := errors.Join(err, s.load(busyRoute)); err != nil {
			return 0, err
		}
		with, err := w.cpuSeconds(s)
		if err != nil {
			return 0, err
		}
		recorded, err := s.call(w.tool, w.args)
		return with / without, errors.Join(err, wantIn(recorded, w.want))
	})
}

func (w workload) cpuSeconds(s *session) (float64, error) {
	if _, err := chromedp.Call(s.tab, performance.Enable, performance.EnableParams{}); err != nil {
		return 0, err
	}
	before, beforeErr := pageMetric(s, "ThreadTime")
	_, runErr := inPage[bool](s, "%s.then(() => true)", w.call)
	time.Sleep(flushTime)
	after, afterErr := pageMetric(s, "ThreadTime")
	return after - before, errors.Join(beforeErr, runErr, afterErr)
}
