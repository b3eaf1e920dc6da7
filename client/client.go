// Package client embeds the built page script. Its source is in src; `npm run build` rebuilds dist.
package client

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"html"
	"io/fs"
	"sync"
)

//go:embed dist
var dist embed.FS

//go:embed dist/client.js
var bundle []byte

// Build identifies this binary's page script. A page reports it, so one that runs another can be told to reload.
var Build = sync.OnceValue(func() string {
	sum := sha256.Sum256(bundle)
	return hex.EncodeToString(sum[:6])
})

// Script returns the page script.
func Script() []byte { return bytes.Replace(bundle, []byte("__BUILD__"), []byte(Build()), 1) }

// File returns a file of dist: a module that the script loads on first use, or the licences of what it bundles.
func File(name string) ([]byte, error) { return fs.ReadFile(dist, "dist/"+name) }

// retry loads the script again each second, for a page that was opened before the hub.
const retry = `setTimeout(()=>{let s=document.createElement('script');s.src=this.src;s.onerror=this.onerror;this.replaceWith(s)},1e3)`

// Tag returns the script tag for a hub at base, such as http://127.0.0.1:3210. The page key may be empty.
func Tag(base, pageKey string) string {
	source := base + "/client.js"
	if pageKey != "" {
		source += "?token=" + pageKey
	}
	return `<script src="` + html.EscapeString(source) + `" onerror="` + retry + `"></script>`
}
