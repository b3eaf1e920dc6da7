package pages

import "example.com/web-bridge/internal/wire"

// NetworkQuery chooses what to read of a page's requests.
type NetworkQuery struct {
	PageID string
	// ID asks for one request in full. Without it all come, with no headers and only the start of their bodies.
	ID int `json:",omitempty"`
	// Search is text to look for in headers, bodies and messages, in any case.
	Search string `json:",omitempty"`
}

// Network is the traffic that a page has recorded.
type Network struct {
	Page Page
	// Requests are in the order of their ids.
	Requests []Request
	// Messages are those kept of the one request that was asked for.
	Messages []wire.Request `json:",omitempty"`
	// Dropped counts the requests that were not kept.
	Dropped int `json:",omitempty"`
	LastID  int
	// Loads and Cursor are as in a Journal.
	Loads  int
	Cursor int64
}

// Request is a request or a socket.
type Request struct {
	wire.Request
	// ID is never used twice in a tab.
	ID   int
	Load Load
	// Cursor is that of its latest change or message.
	Cursor   int64
	Messages int `json:",omitempty"`
	// Found says that it holds the query's Search.
	Found bool `json:",omitempty"`
}
