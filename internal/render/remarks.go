package render

import (
	"strings"

	"example.com/web-bridge/internal/pages"
)

// StillOldPage closes a reply that was read from a document that is navigating away.
const StillOldPage = "\n(This is still the old page: a navigation has begun and not finished. The server is slow, or it was a download.)"

// JournalRemark closes a reply that was read from a journal. flushErr is why the page did not first send its latest entries.
func JournalRemark(page pages.Page, flushErr error) string {
	switch cause := pages.CauseOf(flushErr); {
	case !page.Left.IsZero():
		return "\n(The page has left.)"
	case flushErr == nil || cause == pages.Unsupported:
		return ""
	case cause == pages.Blocked:
		return "\n(The page is blocked, so its latest entries may be missing.)"
	}
	return "\n(The page did not answer just now, so its latest entries may be missing.)"
}

// Unmapped is why a stack's frames are left as the browser gave them.
type Unmapped string

// The reasons.
const (
	FileChanged    Unmapped = "the file has changed since it was loaded; reload and repeat the error"
	MapUnusable    Unmapped = "the map is missing, broken or too large"
	MapNotSent     Unmapped = "the page did not send the map"
	TooManyScripts Unmapped = "too many scripts for one call; narrow it with level or since"
	EarlierLoad    Unmapped = "the file may have changed since that load"
)

// UnmappedRemark closes a stack that has such frames.
func UnmappedRemark(reasons []Unmapped) string {
	texts := make([]string, len(reasons))
	for i, reason := range reasons {
		texts[i] = string(reason)
	}
	return "\n(not source-mapped: " + strings.Join(texts, "; ") + ")"
}

// IgnoredRemark closes the reply to a call that had unknown arguments.
func IgnoredRemark(unknown error) string { return "\n(Ignored: " + unknown.Error() + ")" }
