package wire

// EvalArgs is code to run in the page.
type EvalArgs struct {
	// Source is a JavaScript expression for a function; see package script.
	Source string `json:"source"`
}

// Preview is a value as text.
type Preview struct {
	Text string `json:"text"`
	// Size is the length of the whole text in characters, where Text is only its start.
	Size int `json:"size,omitempty"`
}

// MaxPreviewBytes bounds the preview of evaluated code's value, so that it fits in a reply.
const MaxPreviewBytes = 29_000
