package mcp

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/tools"
)

const (
	endlessCall = `{"jsonrpc":"2.0","id":"slow","method":"tools/call","params":{"name":"eval_js","arguments":{"code":"1"}}}`
	cancelIt    = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"slow"}}`
)

// silentPage is a bridge to one page that never answers.
type silentPage struct{ pages.Bridge }

func (silentPage) List(context.Context) (pages.PageList, error) {
	return pages.PageList{Pages: []pages.Page{{ID: "a"}}}, nil
}

func (silentPage) Call(ctx context.Context, _ pages.Call) (pages.Result, error) {
	<-ctx.Done()
	return pages.Result{}, ctx.Err()
}

// asEditor runs a test as an editor whose calls to pages end only when cancelled. say returns all that a line brought forth.
func asEditor(t *testing.T, test func(t *testing.T, say func(line string) string)) {
	synctest.Test(t, func(t *testing.T) {
		serverIn, in := io.Pipe()
		out, serverOut := io.Pipe()
		defer in.Close()
		caller := tools.Caller{Bridge: silentPage{}, Record: func(pages.Activity) {}}
		go func() {
			defer serverOut.Close()
			_ = NewServer("test").ServeStdio(t.Context(), serverIn, serverOut, caller)
		}()
		heard := make(chan string, 100)
		go func() {
			for lines := bufio.NewScanner(out); lines.Scan(); {
				heard <- lines.Text()
			}
		}()
		say := func(line string) (all string) {
			_, _ = io.WriteString(in, line+"\n")
			for synctest.Wait(); len(heard) > 0; {
				all += <-heard + "\n"
			}
			return all
		}
		say(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`)
		say(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
		test(t, say)
	})
}

func TestACancelledCallGetsNoReply(t *testing.T) {
	asEditor(t, func(t *testing.T, say func(string) string) {
		for _, id := range []string{`"slow"`, "7", "9007199254740993"} {
			withID := strings.NewReplacer(`"slow"`, id).Replace
			say(withID(endlessCall))
			wantText(t, say(withID(endlessCall)), "still running")
			if heard := say(withID(cancelIt)); heard != "" {
				t.Errorf("heard %s", heard)
			}
		}
	})
}

func TestABatchIsAnsweredOnOneLine(t *testing.T) {
	asEditor(t, func(t *testing.T, say func(string) string) {
		if heard := say(`[{"jsonrpc":"2.0","id":1,"method":"ping"},null,` + endlessCall + `]`); heard != "" {
			t.Errorf("before the batch had ended, heard %s", heard)
		}
		heard := say(cancelIt)
		var replies []any
		if err := json.Unmarshal([]byte(heard), &replies); err != nil || len(replies) != 2 {
			t.Errorf("heard %s", heard)
		}
		wantText(t, heard, `"id":1,"result"`)
		wantText(t, heard, "-32600")
		wantText(t, say("["+strings.Repeat("1,", maxBatch)+"1]"), "1 to 100 messages")
	})
}

// The SDK runs handlers on goroutines of its own, where a panic would end a hub that others share.
func TestNoMethodPanicsOnOddParams(t *testing.T) {
	asEditor(t, func(t *testing.T, say func(string) string) {
		for method := range strings.FieldsSeq(`initialize ping server/discover tools/list tools/call prompts/list prompts/get resources/list
			resources/read resources/templates/list resources/subscribe resources/unsubscribe completion/complete logging/setLevel
			subscriptions/listen notifications/cancelled notifications/progress notifications/initialized notifications/roots/list_changed`) {
			for _, params := range []string{``, `,"params":null`, `,"params":{}`, `,"params":[]`, `,"params":{"_meta":null,"ref":null,"cursor":"x"}`,
				`,"params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}`} {
				say(`{"jsonrpc":"2.0","method":"` + method + `"` + params + `}`)
				say(`{"jsonrpc":"2.0","id":"slow","method":"` + method + `"` + params + `}`)
				say(cancelIt)
			}
		}
		wantText(t, say(`{"jsonrpc":"2.0","id":"last","method":"ping"}`), `"last"`)
	})
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %q in:\n%s", want, got)
	}
}
