package server

import (
	"container/list"
	"sync"
)

const maxHandshakes = 4_096

// handshakes holds the sockets that have yet to say hello, and so belong to no space. When it is full, the one that has
// been silent longest goes: to refuse the newest would let anyone keep every space's pages out.
type handshakes struct {
	mu    sync.Mutex
	drops list.List // of func(), the earliest first
}

func (l *handshakes) add(drop func()) (remove func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.drops.Len() == maxHandshakes {
		go l.drops.Remove(l.drops.Front()).(func())()
	}
	place := l.drops.PushBack(drop)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.drops.Remove(place)
	}
}
