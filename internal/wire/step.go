package wire

// Step is one thing that a person does with the pointer or the keyboard.
type Step struct {
	Action   string   `json:"action"`
	Selector string   `json:"selector,omitempty"`
	X        *float64 `json:"x,omitempty"`
	Y        *float64 `json:"y,omitempty"`
	Key      string   `json:"key,omitempty"`
	Text     string   `json:"text,omitempty"`
	Append   bool     `json:"append,omitempty"`
	Submit   bool     `json:"submit,omitempty"`
	Values   []string `json:"values,omitempty"`
	To       string   `json:"to,omitempty"`
	DX       float64  `json:"dx,omitempty"`
	DY       float64  `json:"dy,omitempty"`
	Files    []File   `json:"files,omitempty"`
}

// File is a file to upload.
type File struct {
	Name   string `json:"name"`
	Type   string `json:"type,omitempty"`
	Base64 string `json:"base64"`
}

// Performed is what a step found out that no change report would show.
type Performed struct {
	// Target is the element acted on, as it is once the page has settled: its value is the one read back.
	Target *Line `json:"target,omitempty"`
}

// Refusal is why a person could not have done a step.
type Refusal string

// The refusals.
const (
	RefusalDisabled Refusal = "disabled"
	RefusalCovered  Refusal = "covered"
)
