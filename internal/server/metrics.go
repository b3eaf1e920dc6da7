package server

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/web-bridge/internal/cluster"
	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
)

// metrics are one space's, on this hub.
type metrics struct {
	registry  *prometheus.Registry
	calls     *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

func newMetrics(local *hub.Hub, node *cluster.Node) *metrics {
	m := &metrics{
		registry: prometheus.NewRegistry(),
		calls: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "web_bridge_tool_calls_total", Help: "Tool calls that have ended.",
		}, []string{"tool", "outcome"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "web_bridge_tool_call_seconds", Help: "How long tool calls took.", Buckets: prometheus.ExponentialBuckets(0.0005, 4, 10),
		}, []string{"tool"}),
	}
	gauge := func(name, help string, read func(hub.Usage) int) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read(local.Usage())) })
	}
	m.registry.MustRegister(m.calls, m.durations,
		gauge("web_bridge_pages", "Pages connected to this hub.", func(u hub.Usage) int { return u.Pages }),
		gauge("web_bridge_waiting_pages", "Pages waiting for approval.", func(u hub.Usage) int { return u.Waiting }),
		gauge("web_bridge_calls_in_flight", "Calls to this hub's pages that have not ended.", func(u hub.Usage) int { return u.Calls }),
		gauge("web_bridge_journal_bytes", "Size of the pages' journals.", func(u hub.Usage) int { return u.JournalBytes }),
	)
	if node != nil {
		m.registry.MustRegister(gauge("web_bridge_linked_hubs", "Other hubs within reach; -1 while NATS is not.", func(hub.Usage) int {
			if isOnline, hubs := node.Reach(); isOnline {
				return hubs
			}
			return -1
		}))
	}
	return m
}

func (m *metrics) count(activity pages.Activity) {
	outcome := "ok"
	if activity.Failed {
		outcome = "error"
	}
	m.calls.WithLabelValues(activity.Tool, outcome).Inc()
	m.durations.WithLabelValues(activity.Tool).Observe(activity.Took.Seconds())
}

// serveMetrics serves the caller's space, and the memory and goroutines of the process.
func (s *Server) serveMetrics(w http.ResponseWriter, r *http.Request, sp *space) {
	process := prometheus.NewRegistry()
	process.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	promhttp.HandlerFor(prometheus.Gatherers{sp.metrics().registry, process}, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}
