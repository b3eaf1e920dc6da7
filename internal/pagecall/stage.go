package pagecall

import "sync/atomic"

// Stage says how far a call has got, for its progress notifications. It is safe for concurrent use.
type Stage struct{ text atomic.Pointer[string] }

// Set does nothing on a nil Stage.
func (s *Stage) Set(text string) {
	if s != nil {
		s.text.Store(&text)
	}
}

func (s *Stage) String() string {
	if text := s.text.Load(); text != nil {
		return *text
	}
	return "waiting for the page"
}
