// Command prebuild builds what the tests run, so that client/dist does not change while go test compiles.
package main

import (
	"log"

	"example.com/web-bridge/internal/rig"
)

func main() {
	if _, err := rig.Binary(); err != nil {
		log.Fatal(err)
	}
}
