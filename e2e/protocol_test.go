package e2e

import (
	"bufio"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/web-bridge/internal/rig"
)

// rawEditor writes lines to a hub's standard input, such as no MCP library would.
type rawEditor struct {
	t   *testing.T
	URL string
	in  io.Writer
	out *bufio.Reader
}

func startRawEditor(t *testing.T) rawEditor {
	cmd, err := rig.Command(shortHome(t), "--port", "0")
	must(t, err)
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, out.(*os.File).SetReadDeadline(time.Now().Add(2*rig.Patience)))
	e := rawEditor{t, listeningURL(t, runProgram(t, cmd)), in, bufio.NewReader(out)}
	e.ask(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":` +
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"raw","version":"1"}}}`)
	e.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return e
}

func (e rawEditor) send(line string) {
	e.t.Helper()
	_, err := io.WriteString(e.in, line+"\n")
	must(e.t, err)
}

func (e rawEditor) ask(line string) string {
	e.t.Helper()
	e.send(line)
	reply, err := e.out.ReadString('\n')
	must(e.t, err)
	return reply
}

func callMessage(tool, arguments string) string {
	return `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"` + tool + `","arguments":` + arguments + `}}`
}

func TestABadLineIsAnsweredAndTheHubGoesOn(t *testing.T) {
	t.Parallel()
	e := startRawEditor(t)
	for _, c := range []struct{ line, want string }{
		{`hello`, "-32700"},
		{"\xff\xfe", "-32700"},
		{`{"jsonrpc":"2.0","id":5,"method":`, `"id":5`},
		{strings.Repeat("[", 100_000), "-32700"},
		{`[]`, "-32600"},
		{`null`, "-32600"},
		{`{"id":5,"method":"ping"}`, "-32600"},
		{`{"jsonrpc":"2.0","id":{},"method":"ping"}`, "-32600"},
		{`{"jsonrpc":"2.0","id":5,"method":"nothing"}`, "-32601"},
		{`{"jsonrpc":"2.0","id":5,"method":"tools/call"}`, `"id":5`},
		{`{"jsonrpc":"2.0","id":5,"method":"tools/call","params":null}`, `"id":5`},
		{callMessage("nothing", "{}"), "nothing"},
		{callMessage("eval_js", `{"code":"`+strings.Repeat("x", 16<<20)+`"}`), "limit"},
	} {
		wantContains(t, e.ask(c.line), `"error"`, c.want)
		wantContains(t, e.ask("\r\n"+listPagesMessage+"\r"), "client.js")
	}
}

func TestArgumentsAsEditorsSendThem(t *testing.T) {
	t.Parallel()
	e := startRawEditor(t)
	go joinSim(t, e.URL, rig.Frame{PageID: "only"}).Serve(strings.ToUpper)
	for _, c := range []struct{ tool, arguments, want string }{
		{"list_pages", `null`, "only"},
		{"get_console", `null`, "empty"},
		{"get_console", `{"limit":"5","level":"","filter":null,"since":""}`, "empty"},
		{"eval_js", `{"code":"ok","timeoutMs":"30000","pageId":""}`, "OK"},
		{"eval_js", `{"code":"ok","timeoutMs":null,"pageId":null}`, "OK"},
		{"eval_js", `"{\"code\":\"ok\"}"`, "OK"},
	} {
		reply := e.ask(callMessage(c.tool, c.arguments))
		wantContains(t, reply, c.want)
		wantLacks(t, reply, "isError", "structuredContent")
	}
	for arguments, want := range map[string]string{
		`{}`: "code", `{"code":"1","timeoutMs":"soon"}`: "timeoutMs", `{"code":"1","page":"x"}`: "pageId", `[1]`: "object",
	} {
		wantContains(t, e.ask(callMessage("eval_js", arguments)), `"isError":true`, want)
	}
}

func TestTheToolListSuitsStrictEditors(t *testing.T) {
	t.Parallel()
	list := startRawEditor(t).ask(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	wantContains(t, list, `"name":"eval_js"`, `"readOnlyHint":true`)
	wantLacks(t, list, `"type":[`, `"$ref"`, `"oneOf"`, `"anyOf"`, `"items":true`, `"outputSchema"`)
}
