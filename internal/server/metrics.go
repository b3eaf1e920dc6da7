package server

import (
	"net/http"

	"github.com/VictoriaMetrics/metrics"

	"example.com/web-bridge/internal/pages"
)

var callSecondsBuckets = metrics.ExponentialBuckets(0.0005, 4, 10)

func countCall(set *metrics.Set, activity pages.Activity) {
	outcome := "ok"
	if activity.Failed {
		outcome = "error"
	}
	tool := `tool="` + activity.Tool + `"}`
	set.GetOrCreateCounter(`web_bridge_tool_calls_total{outcome="` + outcome + `",` + tool).Inc()
	set.GetOrCreatePrometheusHistogramExt("web_bridge_tool_call_seconds{"+tool, callSecondsBuckets).Update(activity.Took.Seconds())
}

// serveMetrics serves, in Prometheus's text format, the caller's space on this hub and the state of the process.
func (s *Server) serveMetrics(w http.ResponseWriter, _ *http.Request, sp *space) {
	metrics.ExposeMetadata(true)
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	usage := sp.local.Usage()
	metrics.WriteGaugeFloat64(w, "web_bridge_pages", float64(usage.Pages))
	metrics.WriteGaugeFloat64(w, "web_bridge_waiting_pages", float64(usage.Waiting))
	metrics.WriteGaugeFloat64(w, "web_bridge_calls_in_flight", float64(usage.Calls))
	metrics.WriteGaugeUint64(w, "web_bridge_journal_bytes", uint64(usage.JournalBytes))
	if sp.node != nil {
		isOnline, hubs := sp.node.Reach()
		if !isOnline {
			hubs = -1
		}
		metrics.WriteGaugeFloat64(w, "web_bridge_linked_hubs", float64(hubs))
	}
	sp.metrics.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
}
