package pages

import (
	"context"
	"crypto/rand"
	"strings"
)

// Errands serves what a page does beside its socket. It is apart from Bridge because tools have no use for it.
type Errands interface {
	// Errand fails unless the secret is that of the page's connection, or of the one just before it.
	Errand(ctx context.Context, errand Errand) (module string, err error)
}

// Errand is a request from a page. With neither Import nor Frame it only checks the secret.
type Errand struct {
	Secret Secret
	// Import names the call whose Importable module the page wants.
	Import string `json:",omitempty"`
	// Frame is a last journal frame, from a page that is unloading.
	Frame []byte `json:",omitempty"`
}

// Secret is tied to one connection. It starts with its space and page, so that any hub can route an errand.
type Secret string

// NewSecret makes the secret of a new connection. Neither name may hold a dot.
func NewSecret(space, pageID string) Secret {
	return Secret(space + "." + pageID + "." + rand.Text())
}

// Route returns the space and the page that the secret claims to belong to.
func (s Secret) Route() (space, pageID string) {
	space, rest, _ := strings.Cut(string(s), ".")
	pageID, _, _ = strings.Cut(rest, ".")
	return space, pageID
}

// Hub is all that a space's hub does for others.
type Hub interface {
	Bridge
	Errands
}
