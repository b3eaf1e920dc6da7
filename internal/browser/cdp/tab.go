package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/web-bridge/internal/browser/driver"
)

// tab implements driver.Tab.
type tab struct {
	browser         *browser
	session, target string
	// refusal is why the options last refused a document for this tab.
	refusal   atomic.Pointer[string]
	starter   starter
	metricsMu sync.Mutex
	// stopsBeforeScripts is only for the goroutine that reads events.
	stopsBeforeScripts bool
	// documents are by execution context. Only the goroutine that reads events uses the map.
	documents map[int]*document
}

func (t *tab) emit(event driver.Event) { t.browser.options.Events(t, event) }

func (t *tab) send(method string, params object) { t.browser.conn.send(t.session, method, params, nil) }

func (t *tab) call(ctx context.Context, commands ...command) error {
	return t.browser.conn.call(ctx, t.session, commands...)
}

// setUp prepares a tab that waits to start, and lets it start.
func (t *tab) setUp() {
	t.send("Page.enable", nil)
	t.send("Runtime.enable", nil)
	t.addPreload()
	t.send("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	t.send("Page.setInterceptFileChooserDialog", object{"enabled": true})
	t.send("Runtime.runIfWaitingForDebugger", nil)
}

type contextCreated struct {
	Context struct {
		ID       int
		UniqueID string
	}
}

type bindingCalled struct {
	ExecutionContextID int
	Payload            string
}

func (t *tab) onEvent(event incoming) {
	switch event.Method {
	case "Runtime.bindingCalled":
		t.letScriptsRun()
		on(event, func(called bindingCalled) {
			if from := t.documents[called.ExecutionContextID]; from != nil {
				t.emit(driver.Message{From: from, Text: called.Payload})
			}
		})
	case "Runtime.executionContextCreated":
		on(event, func(created contextCreated) {
			t.endDocument(created.Context.ID) // Each process numbers its contexts anew.
			t.documents[created.Context.ID] = &document{tab: t, uniqueID: created.Context.UniqueID}
		})
	case "Runtime.executionContextDestroyed":
		on(event, func(destroyed struct{ ExecutionContextID int }) { t.endDocument(destroyed.ExecutionContextID) })
	case "Runtime.executionContextsCleared":
		t.endDocuments()
	case "Debugger.paused":
		t.wakePreload(func() { t.send("Debugger.resume", nil) })
	case "Page.documentOpened":
		if t.stopsBeforeScripts {
			t.wakePreload(func() {})
		}
	case "Page.javascriptDialogOpening":
		on(event, t.onDialog)
	case "Page.fileChooserOpened":
		t.emit(driver.FileChooser{})
	case "Page.downloadWillBegin":
		on(event, t.onDownload)
	case "Inspector.targetCrashed":
		t.browser.removeTab(t.session, driver.Closed{Crashed: true})
		t.browser.conn.send("", "Target.closeTarget", object{"targetId": t.target}, nil)
	}
}

func (t *tab) endDocument(id int) {
	if ended := t.documents[id]; ended != nil {
		delete(t.documents, id)
		t.emit(driver.DocumentEnded{Document: ended})
	}
}

func (t *tab) endDocuments() {
	for id := range t.documents {
		t.endDocument(id)
	}
}

func (t *tab) Navigate(ctx context.Context, url string) error {
	t.refusal.Store(nil)
	var result struct {
		ErrorText  string
		IsDownload bool
	}
	switch err := t.call(ctx, command{"Page.navigate", object{"url": url}, &result}); {
	case err != nil:
		return err
	case result.IsDownload:
		return errors.New("it is a download, not a page")
	case result.ErrorText == "":
		return nil
	case t.refusal.Load() != nil:
		return errors.New(*t.refusal.Load())
	}
	return errors.New(result.ErrorText)
}

func (t *tab) Close(ctx context.Context) error {
	return t.browser.conn.call(ctx, "", command{method: "Target.closeTarget", params: object{"targetId": t.target}})
}

// document implements driver.Document.
type document struct {
	tab *tab
	// uniqueID keeps a script that crosses a navigation from running in the next document.
	uniqueID string
}

func (d *document) Run(script string, done func(error)) {
	params := object{"expression": script, "uniqueContextId": d.uniqueID, "silent": true, "allowUnsafeEvalBlockedByCSP": false}
	d.tab.browser.conn.send(d.tab.session, "Runtime.evaluate", params, func(result json.RawMessage, err error) {
		if done == nil {
			return
		}
		if err == nil {
			err = thrownBy(result)
		}
		done(err)
	})
}

func thrownBy(result json.RawMessage) error {
	var evaluated struct {
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	if err := json.Unmarshal(result, &evaluated); err != nil || evaluated.ExceptionDetails == nil {
		return err
	}
	message, _, _ := strings.Cut(evaluated.ExceptionDetails.Exception.Description, "\n")
	return driver.ScriptError(message)
}
