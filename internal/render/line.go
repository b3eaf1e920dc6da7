package render

import (
	"fmt"
	"strings"

	"example.com/web-bridge/internal/wire"
)

// Line writes one outline line, without its indentation.
func Line(line wire.Line) string {
	parts := append([]string{line.Role, Quote(line.Name)}, line.States...)
	if line.Ref != 0 {
		parts = append(parts, fmt.Sprintf("@e%d", line.Ref))
	}
	return Inline(strings.Join(parts, " "))
}
