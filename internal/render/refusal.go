package render

import "example.com/web-bridge/internal/wire"

// refusals words each reason why a person could not have done a step. Problem lists the elements after it.
var refusals = map[wire.Refusal]func(wire.Problem) string{
	wire.RefusalDisabled: func(wire.Problem) string { return "The target is disabled:" },
	wire.RefusalCovered:  func(wire.Problem) string { return "The target is covered by:" },
}
