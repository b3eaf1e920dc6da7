package render

import "example.com/web-bridge/internal/wire"

// misses words each way in which a selector gives no single element. Problem lists the elements after it.
var misses = map[wire.Miss]func(wire.Problem) string{
	wire.MissNoMatch: func(p wire.Problem) string { return "Nothing matches " + Inline(p.Detail) + "." },
	wire.MissSeveral: func(p wire.Problem) string { return "Several elements match " + Inline(p.Detail) + ". Use a ref:" },
}
