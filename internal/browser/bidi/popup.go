package bidi

import "example.com/web-bridge/internal/browser/driver"

// wakePopups runs in each process of pages. A pop-up's first page may take over the window of the blank one,
// or be written into it, and then no preload runs again. Its root element comes before its scripts.
const wakePopups = `Services.ppmm.loadProcessScript("data:," + encodeURIComponent('` +
	`Services.obs.addObserver((page) => page.defaultView?.wrappedJSObject?.` + driver.WakePreload + `?.(), "document-element-inserted")` +
	`'), true)`
