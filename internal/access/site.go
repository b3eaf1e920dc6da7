package access

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const (
	// LinkParameter carries the secret in the link that open --lan prints.
	LinkParameter = "web-bridge"
	// SiteCookiePrefix starts the name of the cookie that the link's secret becomes.
	SiteCookiePrefix = "web-bridge-lan-"
)

// Site decides who gets in at the port of the open command. The zero value serves this machine alone.
type Site struct {
	// Secret, if set, lets in every device that has it, and no other.
	Secret string
	// Port keeps the cookies of two sites apart, as browsers share cookies among a host's ports.
	Port string
}

// Reach applies to every request.
func (s Site) Reach(r *http.Request) *Denial {
	if s.Secret == "" {
		if Remote(r) || !plainHost(r.Host) {
			return forbidden("This site serves only direct requests to localhost. For another device, run web-bridge open --lan.")
		}
		return nil
	}
	// A name could be another site's, pointed at this machine.
	_, notAddress := netip.ParseAddr((&url.URL{Host: r.Host}).Hostname())
	isOtherName := notAddress != nil && !IsLoopback(r.Host)
	if isOtherName || !plainHost(r.Host) {
		return forbidden("This site is reached by its address, not by a name. Use the link that web-bridge open --lan printed.")
	}
	if s.FollowsLink(r) {
		return nil
	}
	for _, cookie := range r.CookiesNamed(s.Cookie().Name) {
		if s.isSecret(cookie.Value) {
			return nil
		}
	}
	return forbidden("This site needs the link that web-bridge open --lan printed. Each run has a new one: scan its QR code.")
}

// FollowsLink reports whether a request has the secret in its address, and is to be given the Cookie for it.
func (s Site) FollowsLink(r *http.Request) bool {
	return s.Secret != "" && s.isSecret(r.URL.Query().Get(LinkParameter))
}

// Cookie is what a device shows in place of the link. Strict would withhold it after a link in a message.
func (s Site) Cookie() *http.Cookie {
	return &http.Cookie{Name: SiteCookiePrefix + s.Port, Value: s.Secret, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
}

// Own refuses all that another origin can make a browser send, but for following a link.
func (s Site) Own(r *http.Request) *Denial {
	if !fromAnotherOrigin(r) {
		return nil
	}
	// Under Referrer-Policy: no-referrer, a page's own forms and beacons name no origin; its sockets always do.
	// Beyond loopback browsers send no Sec-Fetch-Site, but they keep the cookie from other sites and sandboxes.
	site := r.Header.Get("Sec-Fetch-Site")
	unnamed := r.Header.Get("Origin") == Opaque && r.Header.Get("Upgrade") == ""
	provenByCookie := site == "" && s.Secret != ""
	if unnamed && (site == "same-origin" || provenByCookie) {
		return nil
	}
	return forbidden("A page of another origin may not call this site.")
}

func (s Site) isSecret(text string) bool {
	return subtle.ConstantTimeCompare([]byte(text), []byte(s.Secret)) == 1
}

// plainHost reports whether a Host is safe to repeat in a policy or a redirect.
func plainHost(host string) bool { return !strings.ContainsAny(host, "!$%&'()*+,;=~") }
