package cdp

// A pop-up's first page takes over the window of the blank one if it has the opener's origin, and no preload runs again.
// So such a tab stops before each script until its page script has started, and the waiting preload gets a chance each time.

func (t *tab) stopBeforeScripts() {
	t.stopsBeforeScripts = true
	t.send("Debugger.enable", nil)
	t.send("EventBreakpoints.setInstrumentationBreakpoint", object{"eventName": "scriptFirstStatement"})
}

func (t *tab) onStopped() {
	t.send("Runtime.evaluate", object{"expression": `dispatchEvent(new Event("web-bridge:script"))`, "silent": true})
	t.send("Debugger.resume", nil)
}

func (t *tab) letScriptsRun() {
	if t.stopsBeforeScripts {
		t.stopsBeforeScripts = false
		t.send("EventBreakpoints.disable", nil)
		t.send("Debugger.disable", nil)
	}
}
