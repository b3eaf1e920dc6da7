package pages

import "time"

// Activity is a tool call that has ended, for the status page and the metrics.
type Activity struct {
	Tool    string
	PageIDs []string
	// Arguments are JSON, with all typed text masked but for what is known to have gone into a plain field.
	Arguments string
	Reply     string
	Failed    bool
	Began     time.Time
	Took      time.Duration
	// Secrets are the texts that it typed into password fields, so that they can be masked wherever else they turn up.
	Secrets []string `json:",omitempty"`
}
