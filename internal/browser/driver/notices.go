package driver

// Dialog is an alert, confirm, prompt or beforeunload prompt that has opened, and blocks its page until it is answered.
type Dialog struct {
	Kind, Message string
	// Answer does not wait, so Options.Events may call it.
	Answer func(accept bool)
}

// FileChooser says that a page asked for a file chooser. The driver opens none.
type FileChooser struct{}

// Download is a download that has begun.
type Download struct {
	// Name is the file's name as the page or its server suggests it.
	Name string
	// Saved gets the path of the whole file, or "" if it failed. The file's folder is for downloads alone, and ends with the browser.
	Saved <-chan string
}

// MaxDownloadBytes is the size at which a driver cancels a download.
const MaxDownloadBytes = 500 << 20

// WakePreload names a global function of a pop-up's blank window. A driver calls it ahead of the scripts of a page
// that takes that window over, for which the browser runs no preload.
const WakePreload = "__webBridgeWake"
