package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
)

// pageKey is the key in the tag that a hub with no pages prints.
func (h hub) pageKey() string {
	h.t.Helper()
	match := regexp.MustCompile(`token=([\w-]+)`).FindStringSubmatch(tagIn(h.t, h.List()))
	if match == nil {
		h.t.Fatalf("no page key in:\n%s", h.List())
	}
	return match[1]
}

// refusedHello returns what the hub says to a page that it must not let join.
func refusedHello(t *testing.T, url string, hello rig.Frame, headers ...string) string {
	t.Helper()
	p, err := rig.JoinPage(patient(t), url, hello, headers...)
	if err == nil {
		p.Close()
		t.Fatalf("the page joined as %s", p.ID)
	}
	return err.Error()
}

func TestThreeWaysToSendTheToken(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{HTTP: true, Token: testToken})
	for secret, want := range map[string]int{
		testToken: http.StatusOK, "": http.StatusUnauthorized, testToken + "x": http.StatusUnauthorized, h.pageKey(): http.StatusUnauthorized,
	} {
		postMCP(t, h.URL+"/mcp", listPagesMessage, "Authorization: Bearer "+secret).want(t, want)
		postMCP(t, h.URL+"/mcp", listPagesMessage, "X-Web-Bridge-Token: "+secret).want(t, want)
		postMCP(t, h.URL+"/mcp?token="+secret, listPagesMessage).want(t, want)
		postMCP(t, h.URL+"/mcp?token="+secret, listPagesMessage, "Host: bridge.test", "Origin: http://elsewhere.test").want(t, want)
		httpGet(t, h.URL+"/?token="+secret).want(t, want)
	}
	httpGet(t, h.URL+"/healthz").want(t, http.StatusOK)
}

func TestThePageKeyOnlyLetsAPageJoin(t *testing.T) {
	t.Parallel()
	h := startHub(t, rig.HubOptions{HTTP: true, Token: testToken})
	key := h.pageKey()
	wantLacks(t, h.List(), testToken)
	wantLacks(t, tagOnStatusPage(t, h), testToken)

	for _, secret := range []string{key, testToken} {
		script := httpGet(t, h.URL+"/client.js?token="+secret)
		script.want(t, http.StatusOK)
		wantLacks(t, script.Body, testToken)
		id := joinSim(t, h.URL, rig.Frame{Token: secret, URL: "https://bank.example/"}, "Origin: http://elsewhere.test").ID
		wantContains(t, h.lineOf(id), "http://elsewhere.test", "127.0.0.1")
	}
	for _, secret := range []string{"", key + "x"} {
		httpGet(t, h.URL+"/client.js?token="+secret).want(t, http.StatusForbidden)
		wantContains(t, refusedHello(t, h.URL, rig.Frame{Token: secret}), "token")
		wantContains(t, refusedHello(t, h.URL, rig.Frame{Token: secret}, "Origin: http://localhost:1"), "token")
	}
	wantLacks(t, h.Log.String(), testToken)
}

func tagOnStatusPage(t *testing.T, h hub) string {
	t.Helper()
	tag := regexp.MustCompile(`client\.js\?token=[\w-]+`).FindString(httpGet(t, h.URL+"/?token="+testToken).Body)
	wantContains(t, tag, h.pageKey())
	return tag
}

func TestThePrintedTagCarriesThePageKey(t *testing.T) {
	eachTaggedEngine(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		h := startHub(t, rig.HubOptions{Token: testToken})
		p := h.Visit(b, siteWithTag(t, tagIn(t, h.List())).Page("/", "<title>Keyed</title>"))
		wantLacks(t, p.Eval("document.documentElement.outerHTML"), testToken)
		wantEqual(t, h.Open(b, "<title>By the token</title>").Eval("document.title"), "By the token")
	})
}

func TestEachTokenIsASpace(t *testing.T) {
	t.Parallel()
	const other = "another-token-of-enough-length"
	h := startHub(t, rig.HubOptions{HTTP: true, Token: testToken, Args: []string{"--token", other}})
	client, err := rig.ConnectHTTP(h.URL+"/mcp", other)
	must(t, err)
	theirs := editor{t: t, client: client}
	go joinSim(t, h.URL, rig.Frame{PageID: "same", Title: "Ours", Token: testToken}).Serve(strings.ToUpper)
	go joinSim(t, h.URL, rig.Frame{PageID: "same", Title: "Theirs", Token: other}).Serve(strings.ToLower)

	wantEqual(t, h.On("same").Eval("Ab"), "AB")
	wantEqual(t, theirs.Eval("Ab"), "ab")
	wantLacks(t, h.List(), "Theirs")
	wantLacks(t, theirs.OK("list_pages", nil), "Ours")
	httpGet(t, h.URL+"/?token="+other).want(t, http.StatusOK, "Theirs")
	wantLacks(t, httpGet(t, h.URL+"/?token="+other).Body, "Ours")
}
