// Package server is the hub's HTTP face: the routes, the pages' sockets and the status page.
package server

import (
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/web-bridge/client"
	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/hub"
	"example.com/web-bridge/internal/state"
	"example.com/web-bridge/internal/tools"
)

// Config is what a Server is made from.
type Config struct {
	Keys  access.Keys
	State state.Folder
	// AllowOrigins are admitted for this run, beside those that State remembers.
	AllowOrigins []string
	// MCP serves /mcp. It is nil where the editor speaks stdio.
	MCP *tools.Server
	Log *slog.Logger
}

// Server serves every space of one process.
type Server struct {
	config    Config
	routes    *http.ServeMux
	approvals *approvals
	// greeting counts the sockets that have yet to say hello.
	greeting atomic.Int64

	mu   sync.Mutex
	hubs map[string]*hub.Hub
}

// New returns a server with no pages.
func New(config Config) (*Server, error) {
	approvals, err := loadApprovals(config.State, config.AllowOrigins)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, routes: http.NewServeMux(), approvals: approvals, hubs: map[string]*hub.Hub{}}
	for _, space := range config.Keys.Spaces() {
		s.hubs[space.ID] = hub.New(space.ID, hub.DefaultLimits)
	}
	s.routes.HandleFunc("GET /{$}", s.serveRoot)
	s.routes.HandleFunc("POST /approve", s.controlled(s.serveApprove))
	s.routes.HandleFunc("/mcp", s.controlled(s.serveMCP))
	s.routes.HandleFunc("GET /client.js", s.serveScript)
	s.routes.HandleFunc("POST /last", s.serveLastWords)
	s.routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if denial := s.config.Keys.Reach(r); denial != nil {
		deny(w, denial)
		return
	}
	s.routes.ServeHTTP(w, r)
}

// Hub returns a space's hub, or nil if there is no such space.
func (s *Server) Hub(spaceID string) *hub.Hub {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hubs[spaceID]
}

// Close ends the pages' sockets, which an http.Server does not track.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, h := range s.hubs {
		h.Close("the hub is stopping")
	}
}

func (s *Server) serveRoot(w http.ResponseWriter, r *http.Request) {
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		s.acceptPage(w, r)
	} else {
		s.controlled(s.serveStatus)(w, r)
	}
}

// controlled guards a route that gives control over a space.
func (s *Server) controlled(serve func(http.ResponseWriter, *http.Request, access.Space)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		space, denial := s.config.Keys.Control(r)
		if denial != nil {
			deny(w, denial)
			return
		}
		serve(w, r, space)
	}
}

func (s *Server) serveMCP(w http.ResponseWriter, r *http.Request, space access.Space) {
	if s.config.MCP == nil {
		http.Error(w, "This hub speaks MCP on stdio. Start it with --transport http to serve /mcp.", http.StatusNotFound)
		return
	}
	s.config.MCP.ServeHTTP(w, r, tools.Caller{Bridge: s.Hub(space.ID), Address: func() tools.Address {
		return AddressOf(publicURL(r), space)
	}})
}

// AddressOf says how a space of the hub at base is reached.
func AddressOf(base string, space access.Space) tools.Address {
	return tools.Address{StatusPage: base + "/", Tag: client.Tag(base, space.PageKey)}
}

// publicURL is the hub's address as the sender of a request knows it.
func publicURL(r *http.Request) string {
	nearestClient := func(header, direct string) string {
		first, _, _ := strings.Cut(r.Header.Get(header), ",")
		if first = strings.TrimSpace(first); first != "" {
			return first
		}
		return direct
	}
	scheme := "http"
	if r.TLS != nil {
		scheme = "https"
	}
	return nearestClient("X-Forwarded-Proto", scheme) + "://" + nearestClient("X-Forwarded-Host", r.Host)
}

func deny(w http.ResponseWriter, denial *access.Denial) {
	if denial.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", `Bearer realm="web-bridge"`)
	}
	http.Error(w, denial.Reason, denial.Status)
}
