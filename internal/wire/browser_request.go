package wire

// BrowserRequest is what the own browser knows of a request and no script can. It is unmasked: the page records and masks it.
type BrowserRequest struct {
	Kind   BrowserRequestKind `json:"kind"`
	Method string             `json:"method"`
	URL    string             `json:"url"`
	// Time, Ms and Status are as in Request.
	Time   float64 `json:"ts"`
	Ms     float64 `json:"ms"`
	Status int     `json:"status,omitempty"`
	// Failure is the browser's reason, if it failed.
	Failure         string `json:"failure,omitempty"`
	SentHeaders     string `json:"sentHeaders,omitempty"`
	ReceivedHeaders string `json:"receivedHeaders,omitempty"`
	SentBody        string `json:"sentBody,omitempty"`
}

// BrowserRequestKind says who made a BrowserRequest.
type BrowserRequestKind string

// The kinds.
const (
	RequestOfWorker   BrowserRequestKind = "worker"
	RequestOfDocument BrowserRequestKind = "document"
	// RequestOfPage is one that the page has recorded already.
	RequestOfPage BrowserRequestKind = "page"
)

// RecordRequestsArgs adds to a page's journal.
type RecordRequestsArgs struct {
	Requests []BrowserRequest `json:"requests"`
}
