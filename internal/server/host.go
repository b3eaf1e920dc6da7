package server

import (
	"context"
	"errors"
	"net/http"

	"example.com/web-bridge/client"
	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/pages"
)

// This file is what the server does for the user's own processes; see sibling.Host.

// spaceNamed returns the space with an ID or, for "", the only one.
func (s *Server) spaceNamed(id string) (access.Space, error) {
	spaces := s.config.Keys.Spaces()
	for _, space := range spaces {
		if space.ID == id || id == "" && len(spaces) == 1 {
			return space, nil
		}
	}
	switch {
	case id == "":
		return access.Space{}, errors.New("the hub has several spaces, and a token must choose one")
	case s.config.Keys.Open():
		return access.Space{}, errors.New("this process has a token and the hub has none")
	}
	return access.Space{}, errors.New("this process's token is wrong: the hub does not have it")
}

// Space returns a space's pages.
func (s *Server) Space(id string) (pages.Hub, error) {
	if h := s.Hub(id); h != nil {
		return h, nil
	}
	space, err := s.spaceNamed(id)
	if err != nil {
		return nil, err
	}
	return s.Hub(space.ID), nil
}

// About describes a space as this machine reaches it.
func (s *Server) About(id string) pages.About {
	space, _ := s.spaceNamed(id)
	return s.about(s.config.URL, space, true)
}

// about describes a space of the hub at base. Requests with a wrong key belong to no space, so among several
// spaces only the operator, on this machine, is told of them.
func (s *Server) about(base string, space access.Space, isOperator bool) pages.About {
	return pages.About{
		StatusPage: base + "/",
		Tag:        client.Tag(base, space.PageKey),
		Troubles:   s.troubles.list(space.ID, isOperator || len(s.config.Keys.Spaces()) == 1),
	}
}

// ReloadOrigins reads the approved origins again, and returns how many waiting pages that let in.
func (s *Server) ReloadOrigins() (int, error) {
	err := s.approvals.reload()
	if local := s.Hub(access.Local.ID); local != nil && err == nil {
		return local.Review(""), nil
	}
	return 0, err
}

// vouchedFor is the context key of the space that a relayed request is known to belong to.
type vouchedFor struct{}

// ServeRelayed serves a page's request that came to another port of the user's. It reaches only what a page needs.
func (s *Server) ServeRelayed(w http.ResponseWriter, r *http.Request, spaceID string, vouched bool) {
	if vouched {
		space, err := s.spaceNamed(spaceID)
		if err != nil {
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
		r = r.WithContext(context.WithValue(r.Context(), vouchedFor{}, space))
	}
	s.pageRoutes.ServeHTTP(w, r)
}

// pageSpace decides which space a page's request belongs to, and whether the page needs no approval.
func (s *Server) pageSpace(r *http.Request, secret string) (space access.Space, proven bool, denial *access.Denial) {
	if space, ok := r.Context().Value(vouchedFor{}).(access.Space); ok {
		return space, true, nil
	}
	if space, denial = s.config.Keys.Page(r, secret); denial != nil {
		s.troubles.note(pages.WrongKey, r, "")
	}
	return space, space != access.Local, denial
}
