package wire

// Watch names one action, whose steps the page watches as a whole. One action runs in a page at a time.
type Watch struct {
	ID string `json:"id"`
	// Accept answers the action's dialogs with OK, and a prompt with PromptText if there is one.
	Accept     bool    `json:"accept,omitempty"`
	PromptText *string `json:"promptText,omitempty"`
}

// StepArgs is one attempt at a step.
type StepArgs struct {
	Watch Watch `json:"watch"`
	Step  Step  `json:"step"`
	// URL is for navigate, and Gone for wait.
	URL  string `json:"url,omitempty"`
	Gone bool   `json:"gone,omitempty"`
	// Last ends the action with this step.
	Last bool `json:"last,omitempty"`
}

// SettleArgs asks again after a step that left work pending.
type SettleArgs struct {
	Watch Watch `json:"watch"`
	// Enough ends the step whatever is pending.
	Enough bool `json:"enough,omitempty"`
	Last   bool `json:"last,omitempty"`
}

// Progress is the state of a step that was performed.
type Progress struct {
	// Busy says that another action has the page, and that nothing was done.
	Busy bool `json:"busy,omitempty"`
	// Document differs after a navigation.
	Document string `json:"document"`
	// Number counts the answers since the page began to watch. It skips where one was lost, and starts again where the watch lapsed.
	Number  int    `json:"number,omitempty"`
	Pending []Work `json:"pending,omitempty"`
	// Dialogs and Errors are those since the last Progress, as the page may unload at any moment.
	Dialogs    []Dialog  `json:"dialogs,omitempty"`
	Errors     []LogLine `json:"errors,omitempty"`
	MoreErrors int       `json:"moreErrors,omitempty"`
	// Messages are short texts that have shown so far and, once there are Changes, are gone again.
	Messages []string `json:"messages,omitempty"`

	// Done says that the step is over. It was read back as Performed, or did not take because of Problem.
	Done      bool       `json:"done,omitempty"`
	Performed *Performed `json:"performed,omitempty"`
	Problem   *Problem   `json:"problem,omitempty"`
	// Changes end the action.
	Changes *Changes `json:"changes,omitempty"`
}

// WorkKind is a kind of Work.
type WorkKind string

// The kinds of work.
const (
	WorkTask       WorkKind = "task"
	WorkTimer      WorkKind = "timer"
	WorkInterval   WorkKind = "interval"
	WorkFrame      WorkKind = "frame"
	WorkAnimation  WorkKind = "animation"
	WorkRequest    WorkKind = "request"
	WorkNavigation WorkKind = "navigation"
	WorkLoad       WorkKind = "load"
	// WorkHint may lead to something, as a socket's message may to an answer. It lapses when it is due.
	WorkHint WorkKind = "hint"
)

// Work is something that an action set in motion and that has not ended.
type Work struct {
	Kind   WorkKind `json:"kind"`
	Detail string   `json:"detail,omitempty"`
	DueMs  float64  `json:"dueMs,omitempty"`
	// Depth is 1 for what the step started itself, 2 for what that started, and so on.
	Depth int `json:"depth"`
	// Earlier marks the work of a step that is over.
	Earlier bool `json:"earlier,omitempty"`
}

// Dialog is an alert, confirm or prompt that was answered for the action.
type Dialog struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// ChangeBudget is about how many characters of new content a report carries.
const ChangeBudget = 4_000

// Changes is how the page differs from before the action.
type Changes struct {
	URL   string `json:"url,omitempty"`
	Title string `json:"title,omitempty"`
	Added []Line `json:"added,omitempty"`
	// Changed are lines as they are now.
	Changed []Line `json:"changed,omitempty"`
	Moved   []Line `json:"moved,omitempty"`
	// Gone is the start of the text of what was removed or hidden; MoreGone counts the rest.
	Gone     []Line `json:"gone,omitempty"`
	MoreGone int    `json:"moreGone,omitempty"`
	// Restyled are elements whose class, style or other attribute changed in a way that an outline does not show.
	Restyled     []Restyle `json:"restyled,omitempty"`
	MoreRestyled int       `json:"moreRestyled,omitempty"`
	// Unlisted are new or reworded elements that an outline leaves out, such as a spinner.
	Unlisted []Line `json:"unlisted,omitempty"`
	// Sheets says that a style sheet came, went or changed.
	Sheets bool `json:"sheets,omitempty"`
	// ScrolledTo is where a click or a key made Scrolled go, or the page if that is nil.
	ScrolledTo string `json:"scrolledTo,omitempty"`
	Scrolled   *Line  `json:"scrolled,omitempty"`
	// Opaque is the tag of a canvas or another origin's frame on show, whose changes cannot be seen.
	Opaque string `json:"opaque,omitempty"`
	// Requests were sent and answered, Focus is a field that took the focus, and Selected is newly selected text.
	// They are told only where nothing else happened.
	Requests     []string `json:"requests,omitempty"`
	MoreRequests int      `json:"moreRequests,omitempty"`
	Focus        *Line    `json:"focus,omitempty"`
	Selected     string   `json:"selected,omitempty"`
}

// Restyle is a changed attribute.
type Restyle struct {
	Element   Line   `json:"element"`
	Attribute string `json:"attribute"`
	// Before and After are given for a class only: other attributes may be long, or secret.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// Unmet is why a wait or a navigate step did not succeed.
type Unmet string

// The unmet conditions.
const (
	UnmetAbsent    Unmet = "absent"
	UnmetPresent   Unmet = "present"
	UnmetBadURL    Unmet = "bad-url"
	UnmetNoHistory Unmet = "no-history"
)
