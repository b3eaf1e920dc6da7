package server

import (
	"slices"
	"sync"

	"example.com/web-bridge/internal/access"
	"example.com/web-bridge/internal/state"
)

// approvals are the origins that a person has let in.
type approvals struct {
	folder  state.Folder
	thisRun []string

	mu         sync.Mutex
	remembered []string
}

func loadApprovals(folder state.Folder, thisRun []string) (*approvals, error) {
	remembered, err := folder.Origins()
	return &approvals{folder: folder, thisRun: thisRun, remembered: remembered}, err
}

func (a *approvals) admit(origin string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return access.Admitted(origin, a.thisRun) || access.Admitted(origin, a.remembered)
}

func (a *approvals) remember(origin string) error {
	remembered, err := a.folder.UpdateOrigins(func(origins []string) []string {
		if slices.Contains(origins, origin) {
			return origins
		}
		return append(origins, origin)
	})
	if err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.remembered = remembered
	return nil
}
