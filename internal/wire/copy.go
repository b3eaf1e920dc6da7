package wire

// CopyAttribute is on the frame of a tab's copy, and holds the copy's page id.
const CopyAttribute = "data-web-bridge-copy"

// MaxCopies is how many copies a tab holds at a time.
const MaxCopies = 4

// OpenCopyArgs asks a tab to load its address again, in an unseen frame.
type OpenCopyArgs struct {
	PageID   string      `json:"pageId"`
	Settings TabSettings `json:"settings"`
	// Action is the one that the copy loads as a part of.
	Action ActionOptions `json:"action"`
}
