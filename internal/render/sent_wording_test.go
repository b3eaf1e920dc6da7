package render

import (
	"strings"
	"testing"

	"example.com/web-bridge/internal/wire"
)

func TestABinaryMessageIsNotQuotedAsEmpty(t *testing.T) {
	if got := sentName(wire.Sent{Kind: "send"}); got != "a socket message with no text" {
		t.Error(got)
	}
}

func TestBackgroundAfterAWriteMayBeItsAnswer(t *testing.T) {
	for method, want := range map[string]bool{"GET": false, "POST": true} {
		heading := Meanwhile(&wire.Changes{}, []wire.Sent{{Method: method}})[0]
		if strings.Contains(heading, "may be answering") != want {
			t.Errorf("after a %s: %s", method, heading)
		}
	}
}
