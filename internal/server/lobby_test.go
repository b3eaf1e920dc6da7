package server

import (
	"testing"
	"testing/synctest"
)

func TestAFullLobbyDropsItsEarliest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l lobby
		dropped := make(chan int, 2*lobbySize)
		for i := range lobbySize + 2 {
			if leave := l.enter(func() { dropped <- i }); i == 0 {
				leave()
			}
		}
		synctest.Wait()
		if count := len(dropped); count != 1 || <-dropped != 1 {
			t.Errorf("%d were dropped; want only the earliest that had not left", count)
		}
	})
}
