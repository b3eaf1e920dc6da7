package cluster

import (
	"regexp"
	"sync"
)

// numbers, such as ports and times, differ from one try to the next.
var numbers = regexp.MustCompile(`\d+`)

// errorLog lets a failure that recurs several times a second be logged once, and its end too.
type errorLog struct {
	mu      sync.Mutex
	reasons map[string]bool
	isClear bool
}

// add reports whether the reason is a new one.
func (c *errorLog) add(err error) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	reason := numbers.ReplaceAllString(err.Error(), "")
	isNew := !c.reasons[reason]
	if c.reasons == nil {
		c.reasons = map[string]bool{}
	}
	c.reasons[reason], c.isClear = true, false
	return isNew
}

// clear notes that all is well, and reports whether it was not before.
func (c *errorLog) clear() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	isChange := !c.isClear
	c.reasons, c.isClear = nil, true
	return isChange
}
