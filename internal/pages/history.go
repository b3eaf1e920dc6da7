package pages

import "example.com/web-bridge/internal/wire"

// History is what the person and the model have done in a page, over all its loads.
type History struct {
	Page Page
	// Actions and Errors are each in the order of time.
	Actions []Action
	Errors  []ActionError
	// Dropped counts the earlier actions that were not kept.
	Dropped int `json:",omitempty"`
	// Forgotten says that the person has had the actions before these forgotten.
	Forgotten bool `json:",omitempty"`
	// Loads is as in a Journal.
	Loads int
}

// Action is an action in a history.
type Action struct {
	wire.Action
	// Number counts from 1 in each tab.
	Number int
	Load   int
}

// ActionError is an error that was logged after some action.
type ActionError struct {
	wire.LogLine
	Load int
	// Others counts the errors that came after it and before the next action, and were not kept.
	Others int `json:",omitempty"`
	// Mapped says that its frames were given their original positions while its document was there.
	Mapped bool `json:",omitempty"`
}
