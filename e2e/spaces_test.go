package e2e

import (
	"net/http"
	"os"
	"syscall"
	"testing"

	"example.com/web-bridge/internal/rig"
)

const otherToken = "the-other-team's-token"

func (h hub) editorWith(token string) editor {
	h.t.Helper()
	client, err := rig.ConnectHTTP(h.URL+"/mcp", token)
	must(h.t, err)
	h.t.Cleanup(func() { _ = client.Session.Close() })
	return editor{t: h.t, client: client}
}

func TestASpaceSeesNothingOfAnother(t *testing.T) {
	h := startHub(t, rig.HubOptions{HTTP: true, Token: testToken, Args: []string{"--token", otherToken}})
	ours, theirs := h.On(""), h.editorWith(otherToken)
	for token, name := range map[string]string{testToken: "Ours", otherToken: "Theirs"} {
		sim := joinSim(t, h.URL, rig.Frame{PageID: "same", Title: name, Token: token})
		wantEqual(t, sim.ID, "same")
		must(t, sim.Send(patient(t), rig.Frame{Type: "console", Level: "log", Text: name + " logged"}))
		go sim.Serve(func(string) string { return name + " answered" })
	}
	joinSim(t, h.URL, rig.Frame{PageID: "extra", Token: testToken})

	wantEqual(t, theirs.Eval("1"), "Theirs answered")
	wantEqual(t, h.On("same").Eval("1"), "Ours answered")
	wantLacks(t, ours.OK("list_pages", nil), "Theirs")
	wantLacks(t, theirs.OK("get_console", nil), "Ours")
	theirs.Fails("get_console", rig.Args{"pageId": "extra"}, "not connected")

	status := httpGet(t, h.URL+"/?open=same", "Authorization: Bearer "+otherToken)
	status.want(t, http.StatusOK, "Theirs logged", "Theirs answered")
	wantLacks(t, status.Body, "Ours")
	httpGet(t, h.URL+"/metrics", "Authorization: Bearer "+otherToken).want(t, http.StatusOK,
		"\nweb_bridge_pages 1\n", `web_bridge_tool_calls_total{outcome="error",tool="get_console"} 1`, `{outcome="ok",tool="eval_js"} 1`, "go_goroutines")
	httpGet(t, h.URL+"/metrics", "Authorization: Bearer "+testToken).want(t, http.StatusOK, "\nweb_bridge_pages 2\n")
	httpGet(t, h.URL+"/metrics").want(t, http.StatusUnauthorized)
	httpGet(t, h.URL+"/healthz").want(t, http.StatusOK)
	wantLacks(t, h.Log.String(), testToken, otherToken, "client.js")
}

func TestTheTokenFileIsFollowed(t *testing.T) {
	path := tempFile(t, "tokens", "\ufeff# teams\r\n"+otherToken+"  # the other team\r\n\r\n")
	h := startHub(t, rig.HubOptions{HTTP: true, Token: testToken, Args: []string{"--token-file", path}})
	ours := joinSim(t, h.URL, rig.Frame{Token: testToken})
	go ours.Serve(func(string) string { return "still here" })
	theirs := joinSim(t, h.URL, rig.Frame{Token: otherToken})
	finish := startEval(t.Context(), h.editorWith(otherToken).client, rig.Args{"code": "1"})
	nextFrame(t, theirs)

	for content, complaint := range map[string]string{"# nobody\n": "holds no token", "a secret with spaces\n": "line 1 has several words"} {
		must(t, os.WriteFile(path, []byte(content), 0o600))
		eventually(t, h.Log.String, complaint)
		postMCP(t, h.URL+"/mcp", listPagesMessage, "X-Web-Bridge-Token: "+otherToken).want(t, http.StatusOK, theirs.ID)
	}

	must(t, os.WriteFile(path, []byte("a-newcomer's-long-token"), 0o600))
	wantEqual(t, finish().IsError, true)
	if _, err := theirs.Read(patient(t)); err == nil {
		t.Error("a removed token's page stayed connected")
	}
	postMCP(t, h.URL+"/mcp", listPagesMessage, "X-Web-Bridge-Token: "+otherToken).want(t, http.StatusUnauthorized)
	postMCP(t, h.URL+"/mcp", listPagesMessage, "X-Web-Bridge-Token: a-newcomer's-long-token").want(t, http.StatusOK)
	wantEqual(t, h.On("").Eval("1"), "still here")
	wantLacks(t, h.Log.String(), otherToken, "a secret", "newcomer")

	output, status := runCommand(t, t.TempDir(), "--port", "0", "--transport", "http", "--token-file", tempFile(t, "empty", ""))
	wantContains(t, output, "--token-file", "holds no token")
	wantEqual(t, status, 1)
}

func TestAHubServesTLSItself(t *testing.T) {
	cert, key := certificateFiles(t)
	cmd, err := rig.Command(t.TempDir(), "--port", "0", "--transport", "http", "--token", testToken, "--tls-cert", cert, "--tls-key", key)
	must(t, err)
	url, err := runProgram(t, cmd).Await(rig.Listening)
	must(t, err)
	wantContains(t, url, "https://")
	driveOverTLS(t, url)
}

func TestAGracefulStopFinishesCallsAndSendsPagesOn(t *testing.T) {
	h := startHub(t, rig.HubOptions{HTTP: true})
	sim := joinSim(t, h.URL, rig.Frame{})
	finish := startEval(t.Context(), h.Client, rig.Args{"code": "1"})
	call := nextFrame(t, sim)

	must(t, h.Cmd.Process.Signal(syscall.SIGTERM))
	eventually(t, h.Log.String, "msg=stopping")
	must(t, sim.Answer(patient(t), call, "in time"))
	wantEqual(t, finish().Text, "in time")
	_, err := sim.Read(patient(t))
	wantContains(t, err.Error(), "StatusServiceRestart")
	wantEqual(t, exitCode(t, h.Process), 0)
}
