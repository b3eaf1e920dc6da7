package cluster

import (
	"encoding/json"
	"time"

	"example.com/web-bridge/internal/hub"
)

// newsBatch is how many pages one message tells of.
const newsBatch = 200

// news are changes to a node's pages. The first, up to one without More, tell of them all.
type news struct {
	Notices []hub.Notice
	More    bool
	// Now is the sender's time, against which Left is read.
	Now time.Time
}

// keepInformed tells the peer of this node's pages as they change.
func (l *link) keepInformed() {
	for {
		l.tell()
		select {
		case <-l.hasNews:
		case <-l.life.Done():
			l.node.directory.stopTelling(l)
			return
		}
	}
}

// tell sends what the peer has not heard yet.
func (l *link) tell() {
	l.telling.Lock()
	defer l.telling.Unlock()
	notices, more := l.node.directory.untold(l)
	for more {
		batch := notices[:min(len(notices), newsBatch)]
		notices = notices[len(batch):]
		more = len(notices) > 0
		if l.send(l.life, kindNews, 0, encode(news{batch, more, time.Now()})) != nil {
			return
		}
	}
}

// hear takes in the peer's news.
func (l *link) hear(body []byte) {
	var told news
	if json.Unmarshal(body, &told) != nil {
		l.end()
		return
	}
	skew := time.Since(told.Now)
	for _, notice := range told.Notices {
		if left := &notice.Page.Left; !left.IsZero() {
			*left = left.Add(skew)
		}
		l.node.record(l, notice)
	}
	if !told.More && !l.informed.Load() {
		l.node.directory.forget(func(earlier *link) bool { return earlier.peer == l.peer && earlier != l })
		l.informed.Store(true)
		l.node.config.Log.Info("linked to a hub", "hub", l.subject)
	}
}
