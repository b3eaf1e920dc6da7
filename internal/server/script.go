package server

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"example.com/web-bridge/client"
	"example.com/web-bridge/internal/pages"
)

// maxLastWords is above the 64 KiB that browsers allow a beacon.
const maxLastWords = 128 << 10

// script is a part of the page script, ready to send.
type script struct{ plain, gzipped []byte }

var scripts sync.Map

func scriptNamed(name string) (script, error) {
	if known, ok := scripts.Load(name); ok {
		return known.(script), nil
	}
	plain, err := client.Script(name)
	if err != nil {
		return script{}, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(plain)
	_ = packer.Close()
	ready := script{plain: plain, gzipped: packed.Bytes()}
	scripts.Store(name, ready)
	return ready, nil
}

// serveScript serves the page script and, to a connected page, the modules that it imports.
// They share a path so that a Content-Security-Policy that allows the one allows them all.
func (s *Server) serveScript(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	if !query.Has("secret") {
		if space, _, denial := s.pageSpace(r, ""); denial != nil {
			deny(w, denial)
		} else {
			s.troubles.note(pages.NoSocket, r, space.ID)
			sendScript(w, r, "client", "no-cache")
		}
		return
	}
	code, ok := s.errand(w, r, pages.Errand{Import: query.Get("call")})
	switch {
	case !ok:
	case query.Has("call"): // the code of one call, for a page whose policy forbids eval
		shareScript(w, "no-store")
		_, _ = io.WriteString(w, code)
	case query.Get("build") != client.Build():
		http.Error(w, "The page runs another version's script. Reload it.", http.StatusConflict)
	default:
		sendScript(w, r, query.Get("module"), "no-store")
	}
}

// shareScript marks a reply as a script that any origin may load.
func shareScript(w http.ResponseWriter, cache string) {
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
	w.Header().Set("Cache-Control", cache)
}

func sendScript(w http.ResponseWriter, r *http.Request, name, cache string) {
	found, err := scriptNamed(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	shareScript(w, cache)
	w.Header().Set("ETag", `W/"`+client.Build()+`"`)
	w.Header().Set("Vary", "Accept-Encoding")
	body := found.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		body = found.gzipped
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

// errand runs an errand with the request's secret, and answers the request if that fails.
func (s *Server) errand(w http.ResponseWriter, r *http.Request, errand pages.Errand) (module string, ok bool) {
	errand.Secret = pages.Secret(r.URL.Query().Get("secret"))
	space, _ := errand.Secret.Route()
	err := errors.New("no such space")
	if sp := s.space(space); sp != nil {
		module, err = sp.pages.Errand(r.Context(), errand)
	}
	if pages.CauseOf(err) == pages.Refused {
		http.Error(w, err.Error(), http.StatusBadRequest)
	} else if err != nil {
		http.Error(w, "This address belongs to no connected page.", http.StatusForbidden)
	}
	return module, err == nil
}

// serveLastWords takes the beacon in which an unloading page sends its last lines.
func (s *Server) serveLastWords(w http.ResponseWriter, r *http.Request) {
	frame, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxLastWords))
	if err != nil {
		http.Error(w, "The body is cut off, or over 128 KiB.", http.StatusRequestEntityTooLarge)
		return
	}
	if _, ok := s.errand(w, r, pages.Errand{Frame: frame}); ok {
		w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
		w.WriteHeader(http.StatusNoContent)
	}
}
