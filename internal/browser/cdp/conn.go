package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
)

var (
	errEnded     = errors.New("the browser has ended")
	errTabClosed = errors.New("the tab has closed")
)

// object is the parameters of a command.
type object = map[string]any

// transport carries whole messages. Read is called from one goroutine, and Write from one.
type transport interface {
	Read() ([]byte, error)
	Write(message []byte) error
}

// incoming is an answer or an event.
type incoming struct {
	ID        int64
	SessionID string
	Method    string
	Params    json.RawMessage
	Result    json.RawMessage
	Error     *struct{ Message string }
}

type awaited struct {
	session string
	done    func(json.RawMessage, error)
}

// conn speaks the DevTools protocol. Commands go out in the order of the calls, and sending never waits.
type conn struct {
	transport transport
	ended     chan struct{}

	mu        sync.Mutex
	lastID    int64
	awaited   map[int64]awaited // nil once the connection has ended
	queue     [][]byte
	isWriting bool
}

func newConn(transport transport) *conn {
	return &conn{transport: transport, ended: make(chan struct{}), awaited: map[int64]awaited{}}
}

// send sends a command to a session, or to the browser for "". Done may be nil, and must not wait.
func (c *conn) send(session, method string, params object, done func(json.RawMessage, error)) {
	if done == nil {
		done = func(json.RawMessage, error) {}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	message, err := json.Marshal(struct {
		ID        int64  `json:"id"`
		SessionID string `json:"sessionId,omitempty"`
		Method    string `json:"method"`
		Params    object `json:"params,omitempty"`
	}{c.lastID, session, method, params})
	if c.awaited == nil {
		err = errEnded
	}
	if err != nil {
		go done(nil, err)
		return
	}
	c.awaited[c.lastID] = awaited{session, done}
	c.queue = append(c.queue, message)
	if !c.isWriting {
		c.isWriting = true
		go c.writeQueue()
	}
}

func (c *conn) writeQueue() {
	for {
		c.mu.Lock()
		queue := c.queue
		c.queue, c.isWriting = nil, len(queue) > 0
		c.mu.Unlock()
		if len(queue) == 0 {
			return
		}
		for _, message := range queue {
			_ = c.transport.Write(message) // The reader finds out that the browser has gone.
		}
	}
}

// command is a method with its parameters. Result, if it is not nil, is filled from the answer.
type command struct {
	method string
	params object
	result any
}

// call sends commands without waiting between them, and then waits for all their answers.
func (c *conn) call(ctx context.Context, session string, commands ...command) error {
	type answer struct {
		data json.RawMessage
		into any
		err  error
	}
	answers := make(chan answer, len(commands))
	for _, cmd := range commands {
		c.send(session, cmd.method, cmd.params, func(data json.RawMessage, err error) { answers <- answer{data, cmd.result, err} })
	}
	for range commands {
		select {
		case got := <-answers:
			if got.err == nil && got.into != nil {
				got.err = json.Unmarshal(got.data, got.into)
			}
			if got.err != nil {
				return got.err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// read hands out answers and events until the connection ends.
func (c *conn) read(onEvent func(incoming)) {
	for {
		data, err := c.transport.Read()
		if err != nil {
			break
		}
		var message incoming
		if json.Unmarshal(data, &message) != nil {
			continue
		}
		if message.Method != "" {
			onEvent(message)
		} else {
			c.finish(message)
		}
	}
	c.mu.Lock()
	unanswered := c.awaited
	c.awaited = nil
	c.mu.Unlock()
	for _, command := range unanswered {
		command.done(nil, errEnded)
	}
}

func (c *conn) finish(answer incoming) {
	c.mu.Lock()
	command, ok := c.awaited[answer.ID]
	delete(c.awaited, answer.ID)
	c.mu.Unlock()
	switch {
	case !ok:
	case answer.Error != nil:
		command.done(nil, errors.New(answer.Error.Message))
	default:
		command.done(answer.Result, nil)
	}
}

// abandon fails the commands of a session that has ended, which the browser will never answer.
func (c *conn) abandon(session string) {
	var unanswered []awaited
	c.mu.Lock()
	for id, command := range c.awaited {
		if command.session == session {
			unanswered = append(unanswered, command)
			delete(c.awaited, id)
		}
	}
	c.mu.Unlock()
	for _, command := range unanswered {
		command.done(nil, errTabClosed)
	}
}

// on decodes an event's parameters and handles them.
func on[Params any](event incoming, handle func(Params)) {
	var params Params
	if json.Unmarshal(event.Params, &params) == nil {
		handle(params)
	}
}
