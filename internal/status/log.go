package status

import (
	"slices"
	"sync"

	"example.com/web-bridge/internal/pages"
)

const (
	keptCalls   = 200
	keptSecrets = keptCalls
	// A shorter secret would be masked all over, and so be given away.
	minSecretLength = 3
	maxSecretLength = 4_000
)

// Log is a space's latest tool calls. The zero value is empty, and it is safe for concurrent use.
type Log struct {
	mu      sync.Mutex
	calls   [keptCalls]pages.Activity
	count   int
	secrets []string
}

// Extract is what a Log holds, as plain data.
type Extract struct {
	Calls   []pages.Activity
	Secrets []string
}

// Add logs a call, in the place of the oldest.
func (l *Log) Add(activity pages.Activity) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, secret := range activity.Secrets {
		secret = secret[:min(len(secret), maxSecretLength)] // No more of it can be shown.
		if len(secret) >= minSecretLength && !slices.Contains(l.secrets, secret) {
			l.secrets = append(l.secrets[max(0, len(l.secrets)+1-keptSecrets):], secret)
		}
	}
	// Masked now as well, as a call may be kept for longer than its secrets.
	if activity.Secrets != nil {
		masker := newMasker(l.secrets)
		activity.Arguments, activity.Reply = masker.hide(activity.Arguments), masker.hide(activity.Reply)
	}
	activity.Secrets = nil
	l.calls[l.count%keptCalls] = activity
	l.count++
}

// Extract copies the log.
func (l *Log) Extract() Extract {
	l.mu.Lock()
	defer l.mu.Unlock()
	return Extract{Calls: slices.Clone(l.calls[:min(l.count, keptCalls)]), Secrets: slices.Clone(l.secrets)}
}

// merge returns the calls of several hubs, the latest to end first, and what masks the typed passwords in any text.
func merge(extracts []Extract) ([]pages.Activity, masker) {
	var calls []pages.Activity
	var secrets []string
	for _, extract := range extracts {
		calls, secrets = append(calls, extract.Calls...), append(secrets, extract.Secrets...)
	}
	slices.SortFunc(calls, func(a, b pages.Activity) int { return b.Began.Add(b.Took).Compare(a.Began.Add(a.Took)) })
	return calls[:min(len(calls), keptCalls)], newMasker(secrets)
}
