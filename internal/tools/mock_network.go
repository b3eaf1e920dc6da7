package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"example.com/web-bridge/internal/pagecall"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

var mockNetwork = Tool{
	Name:        "mock_network",
	Description: "Answer, delay or fail fetch and XHR calls, across reloads. No arguments: list rules.",
	handler:     onPage(runMockNetwork),
}

type mockArgs struct {
	URL     string  `json:"url,omitempty" doc:"Substring, e.g. /api/cart or POST /api"`
	Status  int     `json:"status,omitempty"`
	Body    *string `json:"body,omitempty"`
	DelayMs int     `json:"delayMs,omitempty"`
	Abort   bool    `json:"abort,omitempty"`
	Clear   bool    `json:"clear,omitempty" doc:"url's rule, or all"`
}

const (
	maxMockBodyBytes = 1_000_000
	maxMockDelayMs   = 3_600_000
)

func runMockNetwork(ctx context.Context, p page, args mockArgs) (Reply, error) {
	change, err := args.change()
	if err != nil {
		return Reply{}, err
	}
	mocks, err := pagecall.Ask(ctx, p.Page, wire.OpMock, change)
	switch {
	case err != nil:
		return Reply{}, err
	case mocks.Refused && change.Remove != nil:
		return Reply{}, fmt.Errorf("no rule has the url %s, so none was cleared. In force:\n%s", render.Excerpt(args.URL), render.Mocks(mocks))
	case mocks.Refused:
		return Reply{}, fmt.Errorf("the page has %d rules, which is the limit; clear some first", wire.MaxMockRules)
	}
	return Reply{Text: render.Mocks(mocks) + render.ImitatedXHRRemark(mocks)}, nil
}

var leadingMethod = regexp.MustCompile(`(?i)^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +`)

func (a mockArgs) change() (wire.MockArgs, error) {
	url := strings.TrimSpace(a.URL)
	method := leadingMethod.FindString(url)
	rule := &wire.MockRule{URL: url[len(method):], Method: strings.ToUpper(strings.TrimSpace(method)), DelayMs: a.DelayMs, Abort: a.Abort}
	answers := a.Status != 0 || a.Body != nil
	if !answers && !a.Abort && a.DelayMs == 0 {
		switch {
		case url == "":
			return wire.MockArgs{ClearAll: a.Clear}, nil
		case a.Clear:
			return wire.MockArgs{Remove: rule}, nil
		}
		return wire.MockArgs{}, errors.New("say what becomes of these requests: status, body, delayMs or abort; or clear to remove their rule")
	}
	if answers {
		if a.Body != nil {
			rule.Body = *a.Body
		}
		rule.Status = cmp.Or(a.Status, http.StatusOK)
		rule.StatusText, rule.ContentType = http.StatusText(rule.Status), contentTypeOf(rule.Body)
	}
	return wire.MockArgs{ClearAll: a.Clear, Add: rule}, checkMockRule(rule)
}

func checkMockRule(rule *wire.MockRule) error {
	switch {
	case rule.URL == "":
		return errors.New(`url is required: a part of the requests' address, or "/" for all`)
	case strings.Contains(rule.URL, "*"):
		return errors.New(`url is a plain substring with no wildcards or masked values: give a part such as "/api/", or "/" for all`)
	case render.Characters(rule.URL) > wire.MaxLabel:
		return fmt.Errorf("url is over %d characters; a part of the address is enough", wire.MaxLabel)
	case rule.Abort && rule.Status != 0:
		return errors.New("abort fails a request with no answer, so give either abort or status and body")
	case rule.Status != 0 && (rule.Status < 200 || rule.Status > 599):
		return fmt.Errorf("status must be from 200 to 599, not %d; abort makes a network error", rule.Status)
	case rule.Body != "" && (rule.Status == http.StatusNoContent || rule.Status == http.StatusResetContent || rule.Status == http.StatusNotModified):
		return fmt.Errorf("a %d response has no body; leave body out or choose another status", rule.Status)
	case len(rule.Body) > maxMockBodyBytes:
		return fmt.Errorf("body has %d bytes, and the limit is %d; give a shorter one", len(rule.Body), maxMockBodyBytes)
	case rule.DelayMs > maxMockDelayMs:
		return fmt.Errorf("delayMs must be %d or less", maxMockDelayMs)
	}
	return nil
}

func contentTypeOf(body string) string {
	switch text := strings.TrimSpace(body); {
	case json.Valid([]byte(text)):
		return "application/json"
	case strings.HasPrefix(text, "data:"), strings.HasPrefix(text, "event:"):
		return "text/event-stream"
	case strings.HasPrefix(text, "<svg"):
		return "image/svg+xml"
	}
	if sniffed := http.DetectContentType([]byte(body)); strings.HasPrefix(sniffed, "text/") {
		return sniffed
	}
	return "text/plain; charset=utf-8"
}
