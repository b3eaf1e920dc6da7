package wire

// Line is one line of an outline: an element, a table row or a run of text.
type Line struct {
	Depth int `json:"depth,omitempty"`
	// Role is empty for plain text.
	Role   string   `json:"role,omitempty"`
	Name   string   `json:"name,omitempty"`
	Value  string   `json:"value,omitempty"`
	States []string `json:"states,omitempty"`
	// Ref is the number in @e12; 0 for what cannot be acted on.
	Ref int `json:"ref,omitempty"`
}

// Miss is why a selector gave no single element.
type Miss string

// The misses.
const (
	MissNoMatch Miss = "no-match"
	MissSeveral Miss = "several"
)

// SnapshotArgs chooses the part of the page to outline.
type SnapshotArgs struct {
	Selector string `json:"selector,omitempty"`
}

// Outline is a part of the page, in document order.
type Outline struct {
	Lines []Line `json:"lines"`
}

// TextArgs chooses the elements to read.
type TextArgs struct {
	Selector string `json:"selector,omitempty"`
}

// Texts is the rendered text of each match.
type Texts struct {
	Matches []string `json:"matches"`
}
