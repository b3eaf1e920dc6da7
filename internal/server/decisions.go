package server

import (
	"net/http"

	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// decision carries out a form of the status page, on who may join.
type decision func(*http.Request, *space) *access.Denial

func serveDecision(decide decision) func(http.ResponseWriter, *http.Request, *space) {
	return func(w http.ResponseWriter, r *http.Request, sp *space) {
		if sp.Space != access.Local {
			http.Error(w, "A hub with a token approves no origins: pages join with the page key.", http.StatusConflict)
		} else if denial := decide(r, sp); denial != nil {
			deny(w, denial)
		} else {
			http.Redirect(w, r, "./", http.StatusSeeOther)
		}
	}
}

// approve lets in an origin for good, or one tab that has no origin.
func (s *Server) approve(r *http.Request, sp *space) *access.Denial {
	if ticket := r.PostFormValue("ticket"); ticket != "" {
		if sp.local.Review(ticket) == 0 {
			return &access.Denial{Status: http.StatusGone, Reason: "That tab is no longer waiting."}
		}
		return nil
	}
	origin, err := access.ParsePattern(r.PostFormValue("origin"))
	if err != nil {
		return &access.Denial{Status: http.StatusBadRequest, Reason: err.Error()}
	}
	return s.setApproved(sp, origin, true)
}

// revoke takes the origin as it is stored, so that one written by hand can be revoked too.
func (s *Server) revoke(r *http.Request, sp *space) *access.Denial {
	return s.setApproved(sp, r.PostFormValue("origin"), false)
}

func (s *Server) setApproved(sp *space, origin string, approved bool) *access.Denial {
	if err := s.approvals.set(origin, approved); err != nil {
		return &access.Denial{Status: http.StatusInternalServerError, Reason: err.Error()}
	}
	if approved {
		s.config.Log.Info("origin approved", "origin", origin)
	} else {
		s.config.Log.Info("origin revoked", "origin", origin)
	}
	sp.local.SetDenied(pages.Waiting{Origin: origin}, false)
	sp.local.Review("")
	return nil
}

func setDenied(denied bool) decision {
	return func(r *http.Request, sp *space) *access.Denial {
		origin, url := r.PostFormValue("origin"), r.PostFormValue("url")
		if origin == "" {
			return &access.Denial{Status: http.StatusBadRequest, Reason: "The form names no origin."}
		}
		sp.local.SetDenied(pages.Waiting{Origin: wire.Clip(origin, wire.MaxLabel), URL: url}, denied)
		return nil
	}
}
