package main

// row is one line of the table. The ratio and the verdict are for the first web-bridge column that it ran in.
type row struct {
	name, unit string
	target     target
	// applies chooses the contenders; nil is all.
	applies func(*contender) bool
	measure func(*session) (float64, error)
}

func ours(c *contender) bool      { return c.ours }
func oursStdio(c *contender) bool { return c.ours && c.overStdio() }
func oursHTTP(c *contender) bool  { return c.ours && !c.overStdio() }
func full(c *contender) bool      { return c.snapshot != nil }
func batches(c *contender) bool   { return c.todoBatch != nil }
func fullStdio(c *contender) bool { return full(c) && c.overStdio() }

var rows = []*row{
	{"Evaluate `1+1`", "ms", ratio(0.5), nil, timeEval},
	{"Click, 40 elements", "ms", ratio(0.5), full, timeClick(small)},
	{"Type 14 characters, 40 elements", "ms", ratio(0.5), full, timeType(small)},
	{"Snapshot, 40 elements", "ms", ratio(0.5), full, timeSnapshot(small)},
	{"Snapshot tokens, 40 elements", "", ratio(0.5), full, snapshotTokens(small, true)},
	{"Screenshot, 40 elements", "ms", atMost(200), nil, timeScreenshot(small)},
	{"Snapshot, 700 elements", "ms", ratio(0.5), full, timeSnapshot(medium)},
	{"Snapshot tokens, 700 elements", "", ratio(0.5), full, snapshotTokens(medium, true)},
	{"Click, 10,000 elements", "ms", ratio(0.5), full, timeClick(large)},
	{"Type 14 characters, 10,000 elements", "ms", ratio(0.5), full, timeType(large)},
	{"Snapshot, 10,000 elements", "ms", ratio(0.1), full, timeSnapshot(large)},
	{"Find one row, 10,000 elements", "ms", ratio(0.2), full, timeFind(large)},
	{"Snapshot tokens, 10,000 elements", "", atMost(4000), full, snapshotTokens(large, false)},
	{"Screenshot, 10,000 elements", "ms", atMost(800), nil, timeScreenshot(large)},
	{"Todo flow", "ms", ratio(0.5), full, timeTodoFlow},
	{"Todo flow, tokens", "", ratio(0.5), full, todoFlowTokens},
	{"Todo flow, calls", "", atMost(3), full, todoFlowCalls},
	{"Todo flow in one batch", "ms", ratio(0.5), batches, timeTodoBatch},
	{"Tool list tokens", "", ratio(0.5), fullStdio, toolListTokens},
	{"Start to tool list", "ms", ratio(1), (*contender).overStdio, timeStart},
	{"Peak memory over the rows above", "MiB", ratio(0.25), func(c *contender) bool { return full(c) && c.overMCP() }, peakMemory},

	{"Click, 100,000 elements", "ms", target{}, ours, timeClick(huge)},
	{"Type 14 characters, 100,000 elements", "ms", target{}, ours, timeType(huge)},
	{"Snapshot, 100,000 elements", "ms", target{}, ours, timeSnapshot(huge)},
	{"Find one row, 100,000 elements", "ms", target{}, ours, timeFind(huge)},

	{"Script size, gzipped", "kB", atMost(30), oursStdio, scriptSize},
	{"Script start", "ms", atMost(5), oursStdio, scriptStart},
	{"Script's cost for each `console.log`", "µs", atMost(20), oursStdio, logCost},
	{"Script time while idle", "ms", atMost(0), oursStdio, idleScriptTime},

	{"Hub calls a second, HTTP, 1 page", "", atLeast(4000), oursHTTP, callRate(1)},
	{"Hub calls a second, HTTP, 1,000 pages", "", atLeast(4000), oursHTTP, callRate(1000)},
	{"Hub calls a second, stdio, 1 page", "", atLeast(10_000), oursStdio, callRate(1)},
	{"Hub calls a second, stdio, 1,000 pages", "", atLeast(10_000), oursStdio, callRate(1000)},
	{"Hub memory, idle", "MiB", atMost(20), oursStdio, memoryWithPages(0)},
	{"Hub memory, 5,000 pages", "MiB", atMost(110), oursStdio, memoryWithPages(5000)},
	{"Hub memory after 5,000 pages each log 500 lines and leave", "MiB", atMost(100), oursStdio, memoryAfterLogs(5000, 500)},
}
