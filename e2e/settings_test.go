package e2e

import (
	"net/http"
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
)

func TestAFlagBeatsThePrefixedVariableWhichBeatsTheBareOne(t *testing.T) {
	t.Parallel()
	const bare, prefixed, flag = "from-the-bare-name", "from-the-prefixed-name", "from-the-command-line"
	for winner, c := range map[string]struct{ env, args string }{
		bare: {"PORT=0 HOST=127.0.0.1 TRANSPORT=http TOKEN=" + bare, ""},
		prefixed: {"PORT=x HOST=x TRANSPORT=x TOKEN=" + bare +
			" WEB_BRIDGE_PORT=0 WEB_BRIDGE_HOST=127.0.0.1 WEB_BRIDGE_TRANSPORT=http WEB_BRIDGE_TOKEN=" + prefixed, ""},
		flag: {"PORT=x TOKEN=" + bare + " WEB_BRIDGE_PORT=x WEB_BRIDGE_HOST=x WEB_BRIDGE_TRANSPORT=x WEB_BRIDGE_TOKEN=" + prefixed,
			"--port 0 --host 127.0.0.1 --transport http --token " + flag},
	} {
		t.Run(winner, func(t *testing.T) {
			url := listeningURL(t, runBinary(t, strings.Fields(c.env), strings.Fields(c.args)...))
			wantLacks(t, url+"/", ":3210/")
			for _, token := range []string{bare, prefixed, flag} {
				want := http.StatusUnauthorized
				if token == winner {
					want = http.StatusOK
				}
				postMCP(t, url+"/mcp?token="+token, listPagesMessage).want(t, want)
			}
		})
	}
}

func TestABadSettingSaysWhereItCameFrom(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ env, args, want string }{
		{"PORT=eighty", "", "PORT"},
		{"WEB_BRIDGE_PORT=70000", "", "WEB_BRIDGE_PORT"},
		{"PORT=0", "--port -1", "--port"},
		{"PORT=0 TRANSPORT=smtp", "", "TRANSPORT"},
		{"PORT=0 WEB_BRIDGE_ALLOW_ORIGIN=null", "", "WEB_BRIDGE_ALLOW_ORIGIN"},
		{"PORT=0", "--allow-origin *", "--allow-origin"},
		{"PORT=0 HOST=0.0.0.0 TOKEN=short", "", "16"},
	} {
		t.Run(c.env+" "+c.args, func(t *testing.T) {
			process := runBinary(t, strings.Fields(c.env), strings.Fields(c.args)...)
			if exitCode(t, process) == 0 {
				t.Error("it exited with 0")
			}
			wantContains(t, process.Log.String(), c.want)
		})
	}
}

func TestOnlyStdioEndsWithItsInput(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{})
	joinSim(t, h.URL, rig.Frame{})
	postMCP(t, h.URL+"/mcp", listPagesMessage).want(t, http.StatusNotFound, "--transport http")
	_ = h.Session.Close()
	wantEqual(t, exitCode(t, h.Process), 0)

	url := listeningURL(t, runBinary(t, nil, "--port", "0", "--transport", "http")) // its input is empty
	postMCP(t, url+"/mcp", listPagesMessage).want(t, http.StatusOK)
}
