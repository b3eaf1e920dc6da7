package wire

// TypeAsk asks the own browser for what a script cannot do. It has a ReqID, the AskKind in Text, and arguments in Value.
// It ends at package browser, and never reaches the hub.
const TypeAsk PageFrameType = "ask"

// AskKind is what a page asks of the own browser.
type AskKind string

// The kinds.
const (
	// AskModule takes a lazy module's name, and gives its default export.
	AskModule AskKind = "module"
	// AskCode takes the id of a running eval call, and gives its function.
	AskCode AskKind = "code"
)

// OwnScriptURL names the page script in the stacks of an own tab. Nothing is fetched from it.
const OwnScriptURL = "http://web-bridge.invalid/client.js"
