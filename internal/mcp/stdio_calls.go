package mcp

import (
	"encoding/json"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// openCalls are the calls whose replies a stdio editor still wants. It is safe for concurrent use.
type openCalls struct {
	mu   sync.Mutex
	byID map[jsonrpc.ID]*replyLine
}

// replyLine gathers what answers one line of input: a reply or, for a batch, a list of them.
type replyLine struct {
	isBatch bool
	awaited int
	replies []json.RawMessage
}

// text is the line to write. It is nil while a reply is awaited, and if there is none.
func (l *replyLine) text() []byte {
	switch {
	case l.awaited > 0 || len(l.replies) == 0:
		return nil
	case !l.isBatch:
		return l.replies[0]
	}
	list, _ := json.Marshal(l.replies)
	return list
}

// open awaits the calls among one line's messages. It returns the messages to serve, and the line's answer if that is complete.
func (c *openCalls) open(messages []jsonrpc.Message, line *replyLine) (served []jsonrpc.Message, answer []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byID == nil {
		c.byID = map[jsonrpc.ID]*replyLine{}
	}
	for _, message := range messages {
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			if c.byID[request.ID] != nil {
				line.replies = append(line.replies, rejection(nil, jsonrpc.CodeInvalidRequest, errIDInUse))
				continue
			}
			c.byID[request.ID] = line
			line.awaited++
		}
		served = append(served, message)
	}
	return served, line.text()
}

// end ends a call with its reply, or with nil if it was cancelled. It returns the line that this completes, if any.
func (c *openCalls) end(id jsonrpc.ID, reply []byte) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	line := c.byID[id]
	if line == nil {
		return nil
	}
	delete(c.byID, id)
	if line.awaited--; reply != nil {
		line.replies = append(line.replies, reply)
	}
	return line.text()
}

func (c *openCalls) count() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.byID)
}
