package cluster

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
)

func reportMedian(b *testing.B, run func()) {
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		run()
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
}

// BenchmarkCall shows what the hop adds: the page answers at once.
func BenchmarkCall(b *testing.B) {
	nodes := startNodes(b, startNATS(b, ""), 2)
	p := openOn(b, nodes[0], "p")
	go func() {
		for call := range p.out {
			p.echo(call)
		}
	}()
	for i, name := range []string{"own-hub", "other-hub"} {
		b.Run(name, func(b *testing.B) {
			reportMedian(b, func() {
				_, err := nodes[i].Call(b.Context(), pages.Call{PageID: "p", Op: "echo", Args: []byte(`"text"`), Timeout: time.Minute})
				check(b, err)
			})
		})
	}
}

// BenchmarkList lists another hub's pages, as they stand and after each change.
func BenchmarkList(b *testing.B) {
	nodes := startNodes(b, startNATS(b, ""), 2)
	count := 0
	add := func() {
		count++
		nodes[0].Notice(hub.Notice{Page: pages.Page{ID: fmt.Sprint("p", count), URL: site, Since: time.Now()}})
	}
	for _, size := range []int{10_000, 100_000} {
		for count < size {
			add()
		}
		until(b, "all were listed", func() bool { return len(nodes[1].list(b.Context()).Pages) == count })
		b.Run(fmt.Sprint(size, "/steady"), func(b *testing.B) { reportMedian(b, func() { nodes[1].list(b.Context()) }) })
		b.Run(fmt.Sprint(size, "/changing"), func(b *testing.B) { reportMedian(b, func() { add(); nodes[1].list(b.Context()) }) })
	}
}
