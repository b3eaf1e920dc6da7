package server

import (
	"testing"
	"testing/synctest"
)

func TestTooManyHandshakesDropTheEarliest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l handshakes
		dropped := make(chan int, 2*maxHandshakes)
		for i := range maxHandshakes + 2 {
			if remove := l.add(func() { dropped <- i }); i == 0 {
				remove()
			}
		}
		synctest.Wait()
		if count := len(dropped); count != 1 || <-dropped != 1 {
			t.Errorf("%d were dropped; want only the earliest that had not left", count)
		}
	})
}
