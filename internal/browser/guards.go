package browser

import (
	"errors"
	"fmt"
	"net/url"

	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/browser/driver"
	"example.com/web-bridge/internal/pages"
)

// checkAddress decides whether open_page may open an address.
func (b *Browser) checkAddress(request pages.OpenTab) error {
	if !b.config.IsLoopback {
		return errors.New("this hub listens beyond loopback (--host), so it opens no pages: the own browser serves only this machine")
	}
	address, err := url.Parse(request.URL)
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") {
		return errors.New("url must start with http:// or https://")
	}
	if origin := originOf(request.URL); !b.admits(origin) {
		return fmt.Errorf("the browser has the user's sign-ins, so %s needs approval. Only the user can give it, with `web-bridge allow %[1]s`", origin)
	}
	return nil
}

// admits reports whether a page of this origin may join. A temporary profile holds nothing of the user's.
func (b *Browser) admits(origin string) bool {
	return b.config.Profile == "" || b.config.Approved(origin)
}

func originOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return access.Opaque
	}
	return access.PageOrigin(parsed.Scheme + "://" + parsed.Host)
}

// refusal keeps every page of any hub out of the browser: a script there could approve an origin.
func refusal(document driver.Response) string {
	if document.Header("X-Web-Bridge") == "hub" {
		return "it is a web-bridge hub, whose pages are for the user alone"
	}
	return ""
}
