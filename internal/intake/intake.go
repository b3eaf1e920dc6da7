// Package intake reads messages from the network within a bound on the memory that all of them hold at once.
package intake

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"time"
)

// Timeout is how long a message may take to arrive, any wait for room included.
const Timeout = 30 * time.Second

// free is the size up to which a message needs no room. Nearly all are smaller.
const free = 16 << 10

// classes are the sizes that a message passes through as it grows, and how many may be in each.
// One that is in the last class waits for nothing, so messages cannot block each other for good.
var classes = [...]struct{ bytes, places int }{
	{bytes: 256 << 10, places: 32},
	{bytes: 2 << 20, places: 8},
	{bytes: 16 << 20, places: 2},
}

// ErrNoRoom says that other large messages held the room for all of Timeout.
var ErrNoRoom = fmt.Errorf("other large messages left no room for this one within %s; send fewer at once", Timeout)

// Room is the memory for one kind of message in one space. It is safe for concurrent use.
type Room struct{ places [len(classes)]chan struct{} }

// NewRoom returns an empty room.
func NewRoom() *Room {
	room := &Room{}
	for i, class := range classes {
		room.places[i] = make(chan struct{}, class.places)
	}
	return room
}

// Message is what was read. It holds its place until Release, which is also due after an error.
type Message struct {
	Data  []byte
	place chan struct{}
}

// Release gives the message's place to another.
func (m *Message) Release() {
	if m.place != nil {
		<-m.place
		m.place = nil
	}
}

// Read reads to the end of from, or fails beyond 16 MiB.
// If a large message takes longer than Timeout, abort is called to make from fail.
func (r *Room) Read(from io.Reader, abort func()) (message Message, err error) {
	message.Data, err = io.ReadAll(io.LimitReader(from, free+1))
	if err != nil || len(message.Data) <= free {
		return message, err
	}
	patience, cancel := context.WithTimeout(context.Background(), Timeout)
	defer cancel()
	defer context.AfterFunc(patience, abort)()
	for i, class := range classes {
		select {
		case r.places[i] <- struct{}{}:
		case <-patience.Done():
			return message, ErrNoRoom
		}
		message.Release()
		message.place = r.places[i]
		message.Data, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(message.Data), from), int64(class.bytes+2))) // One more lets a limit of its own speak first.
		if err != nil || len(message.Data) <= class.bytes {
			return message, err
		}
	}
	return message, fmt.Errorf("the message is over the limit of %d bytes", classes[len(classes)-1].bytes)
}
