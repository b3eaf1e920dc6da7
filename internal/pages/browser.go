package pages

import (
	"context"
	"time"
)

// BrowserTimeout is the longest that a BrowserRequest takes.
const BrowserTimeout = 45 * time.Second

// Browser is the hub's own browser. Its tabs are pages like any other; this is only what a page script cannot do.
// A failure that the model can act on is an *Error with the cause BrowserFailed.
type Browser interface {
	Browse(ctx context.Context, request BrowserRequest) (Tab, error)
}

// BrowserRequest is one of Open, Change and Close.
type BrowserRequest struct {
	Open *OpenTab `json:",omitempty"`
	// Change and Close are the id of a page that Open gave.
	Change string `json:",omitempty"`
	Close  string `json:",omitempty"`
	// Settings are for Open and Change.
	Settings TabSettings
}

// OpenTab asks for a new tab.
type OpenTab struct {
	URL string
	// Engine is "chromium" if it is empty.
	Engine string `json:",omitempty"`
	Headed bool   `json:",omitempty"`
	// Folder is where a file: address must lie. It is empty for a caller that has no project folder.
	Folder string `json:",omitempty"`
}

// TabSettings are what a tab emulates. In a request, a zero value leaves that setting as it is.
type TabSettings struct {
	Width       int    `json:",omitempty"`
	Height      int    `json:",omitempty"`
	Mobile      *bool  `json:",omitempty"`
	ColorScheme string `json:",omitempty"`
}

// Tab is a tab of the own browser, after a request.
type Tab struct {
	PageID   string
	Settings TabSettings
}
