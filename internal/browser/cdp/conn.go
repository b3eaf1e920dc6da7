package cdp

import (
	"context"
	"encoding/json"

	"example.com/web-bridge/internal/browser/rpc"
)

// The connection is package rpc's. These are its names in a form short enough for lists of commands.
type (
	object    = rpc.Object
	transport = rpc.Transport
	incoming  = rpc.Incoming
)

var errTabClosed = rpc.ErrTabClosed

// command is an rpc.Command.
type command struct {
	method string
	params object
	result any
}

type conn struct {
	*rpc.Conn
	ended chan struct{}
}

func newConn(transport transport) *conn {
	return &conn{Conn: rpc.NewConn(transport), ended: make(chan struct{})}
}

func (c *conn) send(session, method string, params object, done func(json.RawMessage, error)) {
	c.Send(session, method, params, done)
}

func (c *conn) call(ctx context.Context, session string, commands ...command) error {
	all := make([]rpc.Command, len(commands))
	for i, cmd := range commands {
		all[i] = rpc.Command{Method: cmd.method, Params: cmd.params, Result: cmd.result}
	}
	return c.Call(ctx, session, all...)
}

func on[Params any](event incoming, handle func(Params)) { rpc.On(event, handle) }
