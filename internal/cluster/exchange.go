package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/remote"
)

// newsBatch is how many pages one message tells of.
const newsBatch = 200

var (
	errNotSent    = errors.New("the link ended before the request was sent")
	errUnanswered = errors.New("the link ended before the response came")
)

// request is a method of the page interface, a claim, or a wish for a report or to have heard all the news.
type request struct {
	remote.Request
	Claim   *hub.Claim `json:",omitempty"`
	Report  bool       `json:",omitempty"`
	CatchUp bool       `json:",omitempty"`
}

type response struct {
	remote.Response
	Report  json.RawMessage `json:",omitempty"`
	Verdict hub.Verdict     `json:",omitzero"`
}

// news are changes to a node's pages. The first, up to one without More, tell of them all.
type news struct {
	Notices []hub.Notice
	More    bool
	// Now is the sender's time, against which Left is read.
	Now time.Time
}

func encode(message any) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(message) // If it fails, the receiver finds the message unreadable.
	return encoded.Bytes()
}

// ask sends a request once, and waits for as long as the link lives.
func (l *link) ask(ctx context.Context, asked request) (answer response, err error) {
	if l.ended() {
		return answer, errNotSent
	}
	message, answered := l.lastMessage.Add(1), make(chan []byte, 1)
	l.asked.Store(message, answered)
	defer l.asked.Delete(message)
	if err = l.send(ctx, kindRequest, message, encode(asked)); err == nil {
		select {
		case body := <-answered:
			answered <- body
		case <-l.life.Done():
		case <-ctx.Done():
		}
	}
	switch {
	case len(answered) > 0 && json.Unmarshal(<-answered, &answer) == nil:
		return answer, nil
	case ctx.Err() != nil:
		go func() { _ = l.send(l.life, kindCancel, message, nil) }()
		return answer, ctx.Err()
	case err != nil:
		return answer, err
	}
	return answer, errUnanswered
}

// dispatch acts on a whole message, and never waits.
func (l *link) dispatch(p packet) {
	switch p.Kind {
	case kindNews:
		var told news
		if json.Unmarshal(p.body, &told) != nil {
			l.end()
			return
		}
		l.node.hear(l, told)
	case kindRequest:
		ctx, cancel := context.WithCancel(l.life)
		l.serving.Store(p.Message, cancel)
		l.node.served.Add(1)
		go func() {
			defer l.node.served.Add(-1)
			defer l.serving.Delete(p.Message)
			defer cancel()
			answer := l.node.answer(ctx, p.body)
			l.tell() // so that whoever has the response also knows what the call did to the page
			_ = l.send(l.life, kindResponse, p.Message, encode(answer))
		}()
	case kindResponse:
		if answered, ok := l.asked.LoadAndDelete(p.Message); ok {
			answered.(chan []byte) <- p.body
		}
	case kindCancel:
		if cancel, ok := l.serving.Load(p.Message); ok {
			cancel.(context.CancelFunc)()
		}
	}
}

func (n *Node) answer(ctx context.Context, body []byte) (answer response) {
	var asked request
	switch err := json.Unmarshal(body, &asked); {
	case err != nil:
		answer.Error = &pages.Error{Cause: pages.Unavailable, Detail: "the page's hub cannot read the request; it may be of another version"}
	case asked.Claim != nil:
		answer.Verdict, err = n.local.Release(*asked.Claim)
		answer.Error, _ = errors.AsType[*pages.Error](err)
	case asked.Report:
		answer.Report = encode(n.config.Report())
	case !asked.CatchUp:
		answer.Response = remote.Answer(ctx, n.local, asked.Request)
	}
	return answer
}

// Reports returns the Config.Report of each other node that answers in time.
func Reports[Report any](ctx context.Context, n *Node) (reports []Report) {
	ctx, cancel := context.WithTimeout(ctx, catchUpTime)
	defer cancel()
	var mu sync.Mutex
	var asking sync.WaitGroup
	for _, l := range n.upLinks() {
		asking.Go(func() {
			var report Report
			if answer, err := l.ask(ctx, request{Report: true}); err == nil && json.Unmarshal(answer.Report, &report) == nil {
				mu.Lock()
				defer mu.Unlock()
				reports = append(reports, report)
			}
		})
	}
	asking.Wait()
	return reports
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
