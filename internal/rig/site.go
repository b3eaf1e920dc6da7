package rig

import (
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
)

// Site is a web site on loopback. Each has its own port, and so its own origin and storage.
type Site struct {
	// ServeMux takes any handler. Routes may be added while the site runs.
	*http.ServeMux
	// URL is http://127.0.0.1:PORT.
	URL    string
	tag    string
	server *httptest.Server
}

// NewSite starts an empty site whose pages carry tag.
func NewSite(tag string) *Site {
	s := &Site{ServeMux: http.NewServeMux(), tag: tag}
	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/favicon.ico" { // or its 404 would be in every console
			w.WriteHeader(http.StatusNoContent)
			return
		}
		s.ServeHTTP(w, r)
	}))
	s.URL = s.server.URL
	return s
}

// Page serves html after a doctype and the tag, and returns its URL. Each header reads "Name: value".
func (s *Site) Page(route, html string, headers ...string) string {
	return s.File(route, `<!doctype html><meta charset="utf-8">`+s.tag+html, headers...)
}

// File serves body as it is, typed by the route's extension or else as HTML, and returns its URL.
func (s *Site) File(route, body string, headers ...string) string {
	contentType := mime.TypeByExtension(path.Ext(route))
	if contentType == "" {
		contentType = "text/html; charset=utf-8"
	}
	pattern := route
	if strings.HasSuffix(route, "/") {
		pattern += "{$}"
	}
	s.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		for name, values := range Header(headers...) {
			w.Header()[name] = values
		}
		_, _ = io.WriteString(w, body)
	})
	return s.URL + route
}

// Close stops the site without waiting for its handlers.
func (s *Site) Close() { _ = s.server.Config.Close() }

// Header parses lines that read "Name: value".
func Header(lines ...string) http.Header {
	header := http.Header{}
	for _, line := range lines {
		name, value, _ := strings.Cut(line, ": ")
		header.Add(name, value)
	}
	return header
}
