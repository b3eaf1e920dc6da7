package site

import (
	_ "embed"
	"fmt"
	"net/http"
	"strings"

	"example.com/web-bridge/internal/access"
)

//go:embed real_origin.js
var realOriginFunction string

// realOriginScript keeps a proxied page's requests, forms and links within the site. Other content needs none.
func realOriginScript(content http.Handler) string {
	if described, ok := content.(Content); ok {
		content = described.Handler
	}
	p, ok := content.(*proxy)
	if !ok {
		return ""
	}
	return fmt.Sprintf(";\n(%s)(%q)", strings.TrimSuffix(strings.TrimSpace(realOriginFunction), ";"), p.upstream)
}

// refuseForeign answers another origin's request. A tab gets a page with the tag, so that the editor can read why.
func refuseForeign(w http.ResponseWriter, r *http.Request, denial *access.Denial) {
	const wayOut = "web-bridge open refuses that, also when a sign-in server posts back. " +
		"To sign in that way, put the script tag in the site itself (the status page shows it) and use the site's own address."
	if r.Header.Get("Sec-Fetch-Dest") != "document" {
		http.Error(w, denial.Reason+" "+wayOut, denial.Status)
		return
	}
	notice{Title: "Refused by web-bridge open", Lines: []string{denial.Reason, wayOut}}.write(w, r, denial.Status)
}
