package bidi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/web-bridge/internal/browser/driver"
)

// document implements driver.Document.
type document struct {
	tab           *tab
	context, mark string
}

type message struct {
	Source struct{ Realm, Context string }
	Data   struct{ Value string }
}

func (b *browser) onMessage(sent message) {
	t := b.tabOf(sent.Source.Context)
	if t == nil {
		return
	}
	mark, text, _ := strings.Cut(sent.Data.Value, " ")
	from := t.documents[sent.Source.Realm]
	if from == nil {
		from = &document{tab: t, context: sent.Source.Context, mark: mark}
		t.documents[sent.Source.Realm] = from
	}
	t.emit(driver.Message{From: from, Text: text})
}

func (b *browser) onRealmDestroyed(destroyed struct{ Realm string }) {
	for _, t := range b.tabs { // Only this goroutine changes the map.
		t.endDocument(destroyed.Realm)
	}
}

func (t *tab) endDocument(realm string) {
	if ended := t.documents[realm]; ended != nil {
		delete(t.documents, realm)
		t.emit(driver.DocumentEnded{Document: ended})
	}
}

func (d *document) Run(script string, done func(error)) {
	guarded := fmt.Sprintf("if (this.%s === %q) {%s\n; true} else false", markName, d.mark, script)
	d.tab.browser.conn.Send(d.tab.id, "script.evaluate", evaluation(d.context, guarded), func(answer json.RawMessage, err error) {
		if done == nil {
			return
		}
		var result evaluated
		if err == nil {
			err = json.Unmarshal(answer, &result)
		}
		done(cmp.Or(err, result.failure()))
	})
}

func evaluation(context, expression string) object {
	return object{"target": object{"context": context}, "expression": expression, "awaitPromise": false}
}

// evaluated is the answer to a script that gives true if it did its work.
type evaluated struct {
	Result           struct{ Value any }
	ExceptionDetails *struct{ Text string }
}

func (e evaluated) failure() error {
	switch {
	case e.ExceptionDetails != nil:
		return driver.ScriptError(e.ExceptionDetails.Text)
	case e.Result.Value != true:
		return errors.New("the document has gone")
	}
	return nil
}
