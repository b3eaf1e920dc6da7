package status

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"example.com/web-bridge/internal/pages"
)

const (
	keptCalls   = 200
	keptSecrets = 20
	// A shorter secret would be masked all over, and so be given away.
	minSecretLength = 4
	maxSecretLength = 1_000
)

// Log is a space's latest tool calls. The zero value is empty, and it is safe for concurrent use.
type Log struct {
	mu      sync.Mutex
	calls   [keptCalls]pages.Activity
	count   int
	secrets []string
}

// Call is a logged call.
type Call struct {
	pages.Activity
	// Number counts from 1.
	Number int
}

// Add logs a call, in the place of the oldest.
func (l *Log) Add(activity pages.Activity) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, secret := range activity.Secrets {
		if len(secret) >= minSecretLength && len(secret) <= maxSecretLength && !slices.Contains(l.secrets, secret) {
			l.secrets = append(l.secrets[max(0, len(l.secrets)+1-keptSecrets):], secret)
		}
	}
	activity.Secrets = nil
	l.calls[l.count%keptCalls] = activity
	l.count++
}

// read returns the calls, the latest first, and what masks the typed passwords in any text.
func (l *Log) read() ([]Call, *strings.Replacer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var calls []Call
	for number := l.count; number > max(0, l.count-keptCalls); number-- {
		calls = append(calls, Call{l.calls[(number-1)%keptCalls], number})
	}
	var pairs []string
	for _, secret := range slices.SortedFunc(slices.Values(l.secrets), func(a, b string) int { return len(b) - len(a) }) {
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(secret)
		pairs = append(pairs, quoted.String()[1:quoted.Len()-2], "***", secret, "***")
	}
	return calls, strings.NewReplacer(pairs...)
}
