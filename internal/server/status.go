package server

import (
	_ "embed"
	"html/template"
	"net/http"
	"sync"

	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/render"
)

//go:embed status.html
var statusHTML string

var statusPage = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("status").Funcs(template.FuncMap{"browser": render.Browser}).Parse(statusHTML))
})

func (s *Server) serveStatus(w http.ResponseWriter, r *http.Request, space access.Space) {
	roster, err := s.Hub(space.ID).List(r.Context())
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	_ = statusPage().Execute(w, map[string]any{"Roster": roster, "Tag": s.about(publicURL(r), space, false).Tag})
}

// serveApprove lets in an origin for good, or one tab that has no origin.
func (s *Server) serveApprove(w http.ResponseWriter, r *http.Request, space access.Space) {
	if space != access.Local {
		http.Error(w, "A hub with a token approves no origins: pages join with the page key.", http.StatusConflict)
		return
	}
	ticket := r.PostFormValue("ticket")
	if ticket == "" {
		origin, err := access.ParsePattern(r.PostFormValue("origin"))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if _, err = s.config.State.SetApproved(origin, true); err == nil {
			err = s.approvals.reload()
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		s.config.Log.Info("origin approved", "origin", origin)
	}
	if s.Hub(space.ID).Review(ticket) == 0 && ticket != "" {
		http.Error(w, "That tab is no longer waiting.", http.StatusGone)
		return
	}
	http.Redirect(w, r, "./", http.StatusSeeOther)
}
