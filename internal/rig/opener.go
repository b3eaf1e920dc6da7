package rig

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// opener drives a browser that has no driver: its first tab opens and closes the others on request.
type opener struct {
	site *Site
	mu   sync.Mutex
	conn *websocket.Conn
	tabs int
}

const openerPage = `<!doctype html><title>opener</title><script>
const tabs = new Map(), socket = new WebSocket("ws://" + location.host + "/socket");
socket.onmessage = ({ data }) => {
  const { tab, url } = JSON.parse(data);
  if (url) tabs.set(tab, open(url));
  else tabs.get(tab).close();
  socket.send(tabs.get(tab) !== null);
};
</script>`

// hung is how long the opener may take to answer. In WebKit it shares a process with its tabs, which can block it.
const hung = 10 * time.Second

func (b *Browser) startOpener() error {
	o := &opener{site: NewSite("")}
	b.driver = o
	conns := make(chan *websocket.Conn, 1)
	o.site.HandleFunc("/socket", func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			conns <- conn
		}
	})
	// Another site than its tabs', so that Firefox gives it a process of its own.
	process, err := b.launch(strings.Replace(o.site.File("/", openerPage), "127.0.0.1", "localhost", 1))
	if err != nil {
		return err
	}
	select {
	case o.conn = <-conns:
		return nil
	case <-process.Exited:
	case <-time.After(2 * Patience):
	}
	return fmt.Errorf("its first page did not load:\n%s", &process.Log)
}

func (o *opener) open(url string) (*Tab, error) {
	o.tabs++
	tab := o.tabs
	return &Tab{close: func() error { return o.ask(tab, "") }}, o.ask(tab, url)
}

func (o *opener) ask(tab int, url string) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), hung)
	defer cancel()
	if err := wsjson.Write(ctx, o.conn, map[string]any{"tab": tab, "url": url}); err != nil {
		return err
	}
	var opened bool
	if err := wsjson.Read(ctx, o.conn, &opened); err != nil {
		return err
	}
	if !opened {
		return errors.New("the browser refused to open a tab")
	}
	return nil
}

func (o *opener) close() {
	if o.conn != nil {
		_ = o.conn.CloseNow()
	}
	o.site.Close()
}
