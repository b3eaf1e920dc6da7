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

var gzippedScript = sync.OnceValue(func() []byte {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = packer.Write(client.Script())
	_ = packer.Close()
	return packed.Bytes()
})

// shareScript marks a reply as a script that any origin may load.
func shareScript(w http.ResponseWriter, cache string) {
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
	w.Header().Set("Cache-Control", cache)
}

func (s *Server) serveScript(w http.ResponseWriter, r *http.Request) {
	if _, denial := s.config.Keys.Page(r, ""); denial != nil {
		deny(w, denial)
		return
	}
	shareScript(w, "no-cache")
	w.Header().Set("ETag", `W/"`+client.Build()+`"`)
	w.Header().Set("Vary", "Accept-Encoding")
	body := client.Script
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		body = gzippedScript
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body()))
}

// errand runs an errand with the secret in the request's path, and answers the request if that fails.
func (s *Server) errand(w http.ResponseWriter, r *http.Request, errand pages.Errand) (module string, ok bool) {
	errand.Secret = pages.Secret(r.PathValue("secret"))
	space, _ := errand.Secret.Route()
	err := errors.New("no such space")
	if h := s.Hub(space); h != nil {
		module, err = h.Errand(r.Context(), errand)
	}
	if pages.CauseOf(err) == pages.Refused {
		http.Error(w, err.Error(), http.StatusBadRequest)
	} else if err != nil {
		http.Error(w, "This address belongs to no connected page.", http.StatusForbidden)
	}
	return module, err == nil
}

// serveImport gives a page whose policy forbids eval the code of one call, as a module.
func (s *Server) serveImport(w http.ResponseWriter, r *http.Request) {
	if module, ok := s.errand(w, r, pages.Errand{Import: r.PathValue("call")}); ok {
		shareScript(w, "no-store")
		_, _ = io.WriteString(w, module)
	}
}

// serveModule serves a part of the page script that is loaded on first use.
func (s *Server) serveModule(w http.ResponseWriter, r *http.Request) {
	if _, ok := s.errand(w, r, pages.Errand{}); !ok {
		return
	}
	module, err := client.File(r.PathValue("module"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	shareScript(w, "no-store")
	_, _ = w.Write(module)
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
