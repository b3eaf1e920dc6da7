package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/web-bridge/bench/drive"
	"example.com/web-bridge/internal/rig"
)

const token = "the-token-of-the-proof"

// testbed is some hubs, the pages spread over them, and the log of all calls.
type testbed struct {
	hubs []*rig.Hub
	// ports are the hubs', which they keep when they restart.
	ports          []string
	pages          []*page
	callLog        callLog
	injectedFaults chan fault
	// life ends the pages.
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup
}

func newTestbed(ctx context.Context) *testbed {
	w := &testbed{injectedFaults: make(chan fault, 1)}
	w.life, w.end = context.WithCancel(ctx)
	return w
}

func (w *testbed) addHub(args ...string) (*rig.Hub, error) {
	hub, err := rig.StartHub(rig.HubOptions{HTTP: true, Token: token, Args: args})
	if err == nil {
		w.hubs, w.ports = append(w.hubs, hub), append(w.ports, hub.Port)
	}
	return hub, err
}

// anyPort chooses as a balancer without sticky sessions does.
func (w *testbed) anyPort() string { return w.ports[rand.IntN(len(w.ports))] }

func (w *testbed) addPages(count int) error {
	w.pages = make([]*page, count)
	return drive.InParallel(w.life, count, func(ctx context.Context, i int) error {
		p := &page{testbed: w, id: "p" + strconv.Itoa(i), loaded: time.Now()}
		w.pages[i] = p
		if err := ctx.Err(); err != nil {
			return err
		}
		socket, err := p.connect()
		if err == nil {
			w.running.Go(func() { p.serveSockets(socket) })
		}
		return err
	})
}

// close ends everything, and checks that no hub has crashed.
func (w *testbed) close(r *report) {
	w.end()
	var err error
	for _, hub := range w.hubs {
		if !hub.Running() {
			err = errors.Join(err, fmt.Errorf("a hub ended by itself: %s", hub.Cmd.ProcessState))
		}
		err = errors.Join(err, hub.Close())
	}
	w.running.Wait()
	r.check("No hub crashed", err == nil, "%s", errorTextOr(err, fmt.Sprintf("%d running", len(w.hubs))))
}

func errorTextOr(err error, otherwise string) string {
	if err != nil {
		return err.Error()
	}
	return otherwise
}

var scraper = &http.Client{Timeout: rig.Patience, Transport: &http.Transport{DisableKeepAlives: true}}

// metricsOf reads a hub's /metrics for one space.
func metricsOf(hub *rig.Hub, token string) (map[string]float64, error) {
	response, err := scraper.Get(hub.URL + "/metrics?token=" + token)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New("/metrics answered " + response.Status)
	}
	metrics := map[string]float64{}
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		name, value, _ := strings.Cut(lines.Text(), " ")
		metrics[name], _ = strconv.ParseFloat(value, 64)
	}
	return metrics, lines.Err()
}
