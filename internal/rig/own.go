package rig

import (
	"context"
	"fmt"
	"regexp"
	"strings"
)

// The modes in which a hub opens the tabs itself, with open_page.
const (
	OwnChromium = "own-chromium"
	OwnFirefox  = "own-firefox"
)

// IsOwn reports whether the browser is a hub's own. Its tabs come from Client.OpenOwn, not from Open.
func (b *Browser) IsOwn() bool { return strings.HasPrefix(b.Name, "own-") }

var openedPage = regexp.MustCompile(`^Page ([\w-]+)`)

// OpenedID returns the id that a reply of open_page starts with, or "".
func OpenedID(reply string) string {
	return strings.TrimPrefix(openedPage.FindString(reply), "Page ")
}

// OpenOwn opens url in the hub's own browser, at the size of the other modes' tabs.
func (c *Client) OpenOwn(b *Browser, url string) (*Tab, error) {
	call := func(args Args) (string, error) {
		ctx, cancel := context.WithTimeout(context.Background(), 2*Patience)
		defer cancel()
		return c.OK(ctx, "open_page", args)
	}
	reply, err := call(Args{"url": url, "browser": strings.TrimPrefix(b.Name, "own-"), "width": 1280, "height": 813})
	if err != nil {
		return nil, err
	}
	id := OpenedID(reply)
	if id == "" {
		return nil, fmt.Errorf("open_page gave no id: %s", reply)
	}
	return &Tab{PageID: id, close: func() error {
		_, err := call(Args{"pageId": id, "close": true})
		return err
	}}, nil
}
