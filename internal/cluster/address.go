package cluster

import (
	"errors"
	"net/url"
	"slices"
	"strings"
)

// Hosts checks a comma-separated list of NATS URLs, and returns it without credentials.
// Its error quotes nothing, as any part of a malformed URL may be a password.
func Hosts(urls string) (string, error) {
	var hosts []string
	for one := range strings.SplitSeq(urls, ",") {
		parsed, err := url.Parse(strings.TrimSpace(one))
		if err != nil || parsed.Hostname() == "" || !slices.Contains([]string{"nats", "tls"}, parsed.Scheme) ||
			strings.Trim(parsed.Path, "/")+parsed.RawQuery+parsed.Fragment != "" {
			return "", errors.New("it must be nats://HOST:PORT or tls://HOST:PORT, or several with commas; percent-encode a USER:PASSWORD@ before the host")
		}
		hosts = append(hosts, parsed.Scheme+"://"+parsed.Host)
	}
	return strings.Join(hosts, ","), nil
}
