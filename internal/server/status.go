package server

import (
	"net/http"
	"net/url"
	"strconv"

	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/editors"
	"example.com/web-bridge/internal/status"
)

func (s *Server) serveStatus(w http.ResponseWriter, r *http.Request, sp *space) {
	shown := status.Space{Bridge: sp.pages, About: s.about(publicURL(r), sp.Space, false), Logs: sp.logs(r.Context()), HasToken: sp.Space != access.Local}
	if own, err := url.Parse(s.config.URL); s.config.MCP == nil && err == nil {
		port, _ := strconv.Atoi(own.Port())
		shown.Launch = &editors.Launch{Command: "web-bridge", Port: port}
	}
	status.Serve(w, r, shown)
}

// serveApprove lets in an origin for good, or one tab that has no origin.
func (s *Server) serveApprove(w http.ResponseWriter, r *http.Request, sp *space) {
	if sp.Space != access.Local {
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
	if sp.local.Review(ticket) == 0 && ticket != "" {
		http.Error(w, "That tab is no longer waiting.", http.StatusGone)
		return
	}
	http.Redirect(w, r, "./", http.StatusSeeOther)
}
