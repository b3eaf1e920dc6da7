// Package rpc is the connection that the DevTools protocol and WebDriver BiDi have in common:
// numbered JSON commands, their answers, and events.
package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
)

// Why a command got no answer.
var (
	ErrEnded     = errors.New("the browser has ended")
	ErrTabClosed = errors.New("the tab has closed")
)

// Error is a browser's refusal of a command.
type Error struct {
	// Code is BiDi's name for the kind of error.
	Code    string
	Message string
}

func (e *Error) Error() string { return e.Message }

// Object is the parameters of a command.
type Object = map[string]any

// Transport carries whole messages. Read is called from one goroutine, and Write from one.
type Transport interface {
	Read() ([]byte, error)
	Write(message []byte) error
}

// Incoming is an answer or an event.
type Incoming struct {
	ID        int64
	SessionID string
	Method    string
	Params    json.RawMessage
	Result    json.RawMessage
	// Error is an object with the message in the DevTools protocol, and a code beside Message in BiDi.
	Error   json.RawMessage
	Message string
}

func (answer Incoming) failure() error {
	failure := &Error{Message: answer.Message}
	if json.Unmarshal(answer.Error, &failure.Code) != nil {
		var described struct{ Message string }
		_ = json.Unmarshal(answer.Error, &described)
		failure.Message = described.Message
	}
	return failure
}

type awaited struct {
	session string
	done    func(json.RawMessage, error)
}

// Conn is a connection to a browser. Commands go out in the order of the calls, and sending never waits.
type Conn struct {
	transport Transport

	mu        sync.Mutex
	lastID    int64
	awaited   map[int64]awaited // nil once the connection has ended
	queue     [][]byte
	isWriting bool
}

// NewConn returns a connection, which works once Read runs.
func NewConn(transport Transport) *Conn {
	return &Conn{transport: transport, awaited: map[int64]awaited{}}
}

// Send sends a command to a session, or to the browser for "". BiDi ignores the session, which then only serves Abandon.
// Done may be nil, and must not wait.
func (c *Conn) Send(session, method string, params Object, done func(json.RawMessage, error)) {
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
		Params    Object `json:"params,omitzero"`
	}{c.lastID, session, method, params})
	if c.awaited == nil {
		err = ErrEnded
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

func (c *Conn) writeQueue() {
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

// Command is a method with its parameters. Result, if it is not nil, is filled from the answer.
type Command struct {
	Method string
	Params Object
	Result any
}

// Call sends commands without waiting between them, and then waits for all their answers.
func (c *Conn) Call(ctx context.Context, session string, commands ...Command) error {
	type answer struct {
		data json.RawMessage
		into any
		err  error
	}
	answers := make(chan answer, len(commands))
	for _, cmd := range commands {
		c.Send(session, cmd.Method, cmd.Params, func(data json.RawMessage, err error) { answers <- answer{data, cmd.Result, err} })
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

// Read hands out answers and events until the connection ends.
func (c *Conn) Read(onEvent func(Incoming)) {
	for {
		data, err := c.transport.Read()
		if err != nil {
			break
		}
		var message Incoming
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
		command.done(nil, ErrEnded)
	}
}

func (c *Conn) finish(answer Incoming) {
	c.mu.Lock()
	command, ok := c.awaited[answer.ID]
	delete(c.awaited, answer.ID)
	c.mu.Unlock()
	switch {
	case !ok:
	case answer.Error != nil:
		command.done(nil, answer.failure())
	default:
		command.done(answer.Result, nil)
	}
}

// Abandon fails the commands of a session that has ended, which the browser will never answer.
func (c *Conn) Abandon(session string) {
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
		command.done(nil, ErrTabClosed)
	}
}

// On decodes an event's parameters and handles them.
func On[Params any](event Incoming, handle func(Params)) {
	var params Params
	if json.Unmarshal(event.Params, &params) == nil {
		handle(params)
	}
}
