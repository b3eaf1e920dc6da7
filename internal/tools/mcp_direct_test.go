package tools

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/web-bridge/internal/pages"
)

// A call that skips the SDK gets the reply that the SDK would have given.
func FuzzPlainCall(f *testing.F) {
	const start = `{"jsonrpc":"2.0","method":"tools/call",`
	for rest, want := range map[string]bool{
		`"id":1,"params":{"name":"eval_js","arguments":{"timeoutMs":"<soon>"}}}`:                              true,
		`"id":"a-1","params":{"name":"click","_meta":{"progressToken":1}}}`:                                   true,
		`"id":1,"params":{"name":"click","arguments":null,"_meta":null}}`:                                     true,
		`"id":1,"params":{"name":"click","_meta":{"io.modelcontextprotocol\/protocolVersion":"2026-07-28"}}}`: false,
		`"id":1,"params":{"Name":"click"}}`:                                                                   false,
		`"id":null,"params":{"name":"click"}}`:                                                                false,
		`"id":1,"params":{"name":"none"}}`:                                                                    false,
	} {
		if _, isPlain := plainCallOf([]byte(start + rest)); isPlain != want {
			f.Errorf("%s: plain is %v", rest, isPlain)
		}
		f.Add([]byte(start + rest))
	}
	server, caller := NewServer("test"), Caller{Record: func(pages.Activity) {}}
	f.Fuzz(func(t *testing.T, body []byte) {
		call, isPlain := plainCallOf(body)
		if !isPlain {
			return
		}
		if _, err := call.tool.parse(call.arguments); err == nil {
			return // It would need a page.
		}
		for _, revision := range plainRevisions {
			r := httptest.NewRequestWithContext(withSession(t.Context(), caller), http.MethodPost, "/mcp", bytes.NewReader(body))
			r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {revision}}
			direct, bySDK := httptest.NewRecorder(), httptest.NewRecorder()
			call.serve(direct, r, caller)
			server.http.ServeHTTP(bySDK, r)
			var got, want any
			_, _ = json.Unmarshal(direct.Body.Bytes(), &got), json.Unmarshal(bySDK.Body.Bytes(), &want)
			if !hasPlainHeaders(r) || got == nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(direct.Header(), bySDK.Header()) {
				t.Errorf("got %v %s\nwant %v %s", direct.Header(), direct.Body, bySDK.Header(), bySDK.Body)
			}
		}
	})
}

// waitingBridge answers no call until it is cancelled.
type waitingBridge struct{ pages.Bridge }

func (waitingBridge) Call(ctx context.Context, _ pages.Call) (pages.Result, error) {
	<-ctx.Done()
	return pages.Result{}, ctx.Err()
}

func TestANoticeCancelsOnlyItsPlainCall(t *testing.T) {
	const call = `{"jsonrpc":"2.0","id":%s,"method":"tools/call","params":{"name":"get_text","arguments":{"pageId":"a"}}}` + "\n"
	lines := `{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" + fmt.Sprintf(call+call, `7`, `"7"`) +
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"7"}}` + "\n"
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		caller := Caller{Bridge: waitingBridge{}, Record: func(pages.Activity) {}}
		transport := &stdio{session: session{caller, t.Context()}, in: bufio.NewReader(strings.NewReader(lines)), out: &out}
		for range 2 {
			if _, err := transport.Read(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		synctest.Wait()
		var running []any
		for id := range transport.cancels.Range {
			running = append(running, id.(jsonrpc.ID).Raw())
		}
		if out.Len() > 0 || len(running) != 1 || running[0] != int64(7) {
			t.Errorf("the replies are %q, and %#v still run", out.String(), running)
		}
	})
}
