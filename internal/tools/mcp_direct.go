package tools

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// For each request over HTTP the SDK builds a session and decodes the body several times, with 32 KiB of buffer each time.
// That is most of what a call costs, so a plain one goes straight to its tool. Whatever is in doubt is left to the SDK,
// which alone refuses anything.

const maxPlainBytes = 16 << 10

// plainRevisions ask nothing of a call's headers or _meta. An editor that names none speaks the oldest.
var plainRevisions = []string{"", "2025-03-26", "2025-06-18", "2025-11-25"}

var isPlainID = regexp.MustCompile(`^(\d+|"[\w.:-]*")$`).Match

type plainCall struct {
	id, arguments json.RawMessage
	tool          Tool
}

func hasPlainHeaders(r *http.Request) bool {
	accept := r.Header.Get("Accept")
	return r.Method == http.MethodPost && r.Header.Get("Content-Type") == "application/json" &&
		strings.ReplaceAll(accept, " ", "") == "application/json,text/event-stream" &&
		slices.Contains(plainRevisions, r.Header.Get("Mcp-Protocol-Version")) && r.Header["Last-Event-Id"] == nil
}

// plainCallOf decodes into maps, as a struct would also take names in another case.
func plainCallOf(body []byte) (plainCall, bool) {
	var message, params, meta map[string]json.RawMessage
	if len(body) > maxPlainBytes || json.Unmarshal(body, &message) != nil || len(message) != 4 ||
		string(message["jsonrpc"]) != `"2.0"` || string(message["method"]) != `"tools/call"` || !isPlainID(message["id"]) ||
		json.Unmarshal(message["params"], &params) != nil {
		return plainCall{}, false
	}
	if given := params["_meta"]; given != nil && json.Unmarshal(given, &meta) != nil {
		return plainCall{}, false
	}
	for key := range meta {
		if strings.HasPrefix(key, "io.modelcontextprotocol/") {
			return plainCall{}, false
		}
	}
	for key := range params {
		if key != "name" && key != "arguments" && key != "_meta" {
			return plainCall{}, false
		}
	}
	tool, err := Named(textOf(params["name"]))
	return plainCall{message["id"], params["arguments"], tool}, err == nil
}

func (call plainCall) serve(w http.ResponseWriter, r *http.Request, caller Caller) {
	result, _ := resultOf(call.tool.Run(r.Context(), caller, call.arguments)).MarshalJSON() // Text and bytes always encode.
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-cache, no-transform")
	_, _ = fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,"result":%s}`, call.id, result)
}
