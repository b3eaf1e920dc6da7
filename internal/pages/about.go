package pages

// About says how a space's hub is reached, and what has gone wrong for those who tried.
type About struct {
	StatusPage string
	Tag        string
	Troubles   []Trouble
	// Notice is a sentence about the hub itself, such as that its settings are not the caller's.
	Notice string `json:",omitempty"`
}

// TroubleKind is a way to fail to connect.
type TroubleKind string

// The kinds of trouble.
const (
	NoSocket   TroubleKind = "no-socket"   // the script was loaded, and no socket followed
	WrongKey   TroubleKind = "wrong-key"   // a page's key was wrong or missing
	WrongToken TroubleKind = "wrong-token" // an editor's token was
	NotLocal   TroubleKind = "not-local"   // a hub with no token was reached by another name, or through a proxy
)

// Trouble is a recent attempt to connect that failed.
type Trouble struct {
	Kind TroubleKind
	// Origin is that of the page, if it is known.
	Origin string
}
