package wire

// What a journal keeps of a page's console, in the page and in the hub alike.
const (
	KeptLines = 500
	// KeptFirstErrors of each page load outlast any flood.
	KeptFirstErrors = 10
	// MaxLineLength is in characters.
	MaxLineLength = 8_000
)

// Batch is a part of what one page load recorded. It may be sent more than once.
type Batch struct {
	Document string    `json:"document"`
	URL      string    `json:"url"`
	Lines    []LogLine `json:"lines"`
	Requests []Request `json:"requests,omitempty"`
	Actions  []Action  `json:"actions,omitempty"`
	// Errors counts the errors that the load has logged so far, sent or not.
	Errors int `json:"errors,omitempty"`
	// Forget drops the actions of all loads so far.
	Forget bool `json:"forget,omitempty"`
}

// LogLine is one line of a console.
type LogLine struct {
	// Seq counts from 1 in each page load. A gap stands for lines that a flood pushed out before they were sent.
	Seq   int    `json:"seq"`
	Level string `json:"level"`
	Text  string `json:"text"`
	// Time is in Unix milliseconds.
	Time float64 `json:"ts"`
	// Repeats counts how often the line came again at once.
	Repeats int `json:"repeats,omitempty"`
}
