package render

import (
	"fmt"

	"example.com/web-bridge/internal/wire"
)

// Value words the result of evaluated code.
func Value(preview wire.Preview) string {
	safe := Block(preview.Text)
	text := Head(safe, LongBudget)
	if size := max(preview.Size, Length(safe)); size > Length(text) {
		text += fmt.Sprintf("\n… cut: %d characters in all. Return a slice of it for the rest.", size)
	} else if text == "" {
		text = `""` // Editors drop or reject empty text.
	}
	return text
}
