package tools

import (
	"bytes"
	"encoding/json"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// openCalls are the calls whose replies a stdio editor still wants. It is safe for concurrent use.
//
// The SDK answers a cancelled call too. The protocol says not to, and some editors end the server when it does.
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

// cancelledBy returns the id of the call that a message cancels, if it cancels one.
func cancelledBy(message jsonrpc.Message) (jsonrpc.ID, bool) {
	var params struct{ RequestID any }
	request, ok := message.(*jsonrpc.Request)
	if !ok || request.Method != "notifications/cancelled" {
		return jsonrpc.ID{}, false
	}
	decoder := json.NewDecoder(bytes.NewReader(request.Params))
	decoder.UseNumber() // A float would round a large id to its neighbour's.
	if decoder.Decode(&params) != nil {
		return jsonrpc.ID{}, false
	}
	id, err := jsonrpc.MakeID(params.RequestID)
	return id, err == nil
}
