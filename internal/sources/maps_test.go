package sources

import (
	"context"
	"encoding/json"
	"testing"

	"example.com/web-bridge/internal/pagecall"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// mapServer is a page that answers every call with a source map's text.
type mapServer struct {
	pages.Bridge
	text string
}

func (s mapServer) Call(context.Context, pages.Call) (pages.Result, error) {
	value, err := json.Marshal(wire.SourceMap{Stamp: "same", Text: s.text})
	return pages.Result{Value: value}, err
}

func TestOneSpaceCannotReadAnothersSourceMap(t *testing.T) {
	mapIn := func(space, text string) scriptMap {
		return fetchMap(t.Context(), pagecall.Page{Bridge: mapServer{text: text}, Space: space, ID: "a"}, "http://localhost/spaces.js")
	}
	mapIn("ours", `{"version":3,"sources":["private.js"],"mappings":"AAAA"}`)
	if mapIn("ours", "").Map == nil || mapIn("theirs", "").Map != nil {
		t.Error("a map must be kept for its own space, and for no other")
	}
}
